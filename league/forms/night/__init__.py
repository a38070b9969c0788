"""The forms of a race night."""
