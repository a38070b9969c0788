"""Each layout proposes whole mappings for a table. None of them decides: the scorer does."""
