"""Title chances: a small model of pace, and the rest of a season played many times."""
