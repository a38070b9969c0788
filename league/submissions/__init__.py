"""A form takes effect once, however often it is sent: by a double tap, a reload, or a phone that lost its signal."""
