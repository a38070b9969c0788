"""The rule lab: what an optional rule would do, shown before the vote."""
