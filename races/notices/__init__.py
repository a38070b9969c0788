"""Telling the members: posts to Discord, and mail for those who ask for it."""
