"""The 1994 championship rules that are not about moving cars, and the house rules that vary them."""
