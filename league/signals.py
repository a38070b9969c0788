from django.dispatch import Signal

# Sent after the commit, with `change`, the history entry.
league_changed = Signal()
