"""The games and their championship as plain Python: no Django, database, clock or global randomness."""
