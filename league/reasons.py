"""The reason that Pitwall gives an adjustment when the organiser gave none."""

from rules.messages import Message

# A fixed mark, whoever imports: the next import knows its own adjustments by it, and no page shows it as stored.
SET_WITH_AN_IMPORT = "Set with an import"


def reason_to_show(stored: str) -> Message | str:
    """An adjustment's reason: the organiser's own words, or Pitwall's in the reader's language."""
    return Message("adjustment.set_with_import", "Set with an import") if stored == SET_WITH_AN_IMPORT else stored
