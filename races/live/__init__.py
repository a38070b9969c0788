"""Races that people drive online, with bots in the other seats."""
