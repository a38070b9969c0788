"""One league as a file, which another installation can load."""
