"""Races played by bots: a round, the rest of a season, or an exhibition."""
