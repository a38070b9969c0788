"""The whole installation in one file, which restores on either database."""
