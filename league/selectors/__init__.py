"""Every read of the record that takes more than a lookup."""
