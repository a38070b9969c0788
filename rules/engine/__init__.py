"""What every game shares: the way a race is played, saved and shown."""
