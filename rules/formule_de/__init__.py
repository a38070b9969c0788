"""Formule Dé: circuits, the race weekend, and bots to drive it."""
