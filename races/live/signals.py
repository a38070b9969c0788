from django.dispatch import Signal

# Sent with `seat`, after the commit, when a race begins to wait for that seat's person.
turn_awaited = Signal()
