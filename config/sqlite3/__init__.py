"""Django's SQLite backend, with the limit on parameters that this SQLite really has."""
