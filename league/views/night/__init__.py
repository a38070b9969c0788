"""Race night: all that is done for one round, from a phone at the table."""
