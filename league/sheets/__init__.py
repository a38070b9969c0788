"""The cells and the vocabulary of people's own tables, shared by the import and the pasted field."""
