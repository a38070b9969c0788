"""The organiser's pages for all that is not one race: a league, its members, its names and its seasons."""
