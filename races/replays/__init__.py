"""Watching a simulated race."""
