"""A list of drivers, as people paste it from a spreadsheet, a forum or a chat."""
