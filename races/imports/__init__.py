"""Results that come in from a spreadsheet."""
