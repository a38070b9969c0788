"""The title race: who can still win, with what chance, and what if."""
