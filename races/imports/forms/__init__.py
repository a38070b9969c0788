"""The forms of the web import."""
