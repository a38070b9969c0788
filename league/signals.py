from django.dispatch import Signal

# Sent after the commit, with `change`, the history entry.
league_changed = Signal()

# Sent with `log` as a change ends, inside its transaction, so that a receiver can write what follows from it.
change_closing = Signal()
