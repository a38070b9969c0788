"""Bots: a solved table for the line, and judgement for traffic, wear and the garage."""
