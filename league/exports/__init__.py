"""A season as spreadsheets: tables of plain cells, and a writer for each format."""
