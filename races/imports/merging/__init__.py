"""Comparing three things: the file, what the last import brought (the baseline), and the record."""
