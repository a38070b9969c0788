"""The record made ready to show: table cells, charts, pictures and feeds. Nothing here decides a rule."""
