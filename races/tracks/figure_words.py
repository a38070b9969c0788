"""A figure's value for a reader. It is typed and stored with English words, such as `tyres 1` or `none`."""

import re

from rules.cockpit.table import PART_LABELS, PARTS
from rules.messages import Listed, Message, Parameter

_YES, _NO = Message("setting.yes", "yes"), Message("setting.no", "no")
_WORDS = {
    **dict.fromkeys(("yes", "on", "true"), _YES),
    **dict.fromkeys(("no", "off", "false"), _NO),
    "none": Message("setting.none", "none"),
    "crossing": Message("figure.by_crossing", "order of crossing"),
    "distance": Message("figure.by_distance", "distance"),
}
_PARTS = dict(zip(PARTS, PART_LABELS, strict=True))
_WEAR = re.compile(rf"({'|'.join(PARTS)})\s*(\d+)")


def figure_in_words(value: str) -> Parameter:
    """The words of a value that the game has accepted. One of numbers alone stays as it is."""
    text = value.strip().lower().replace("tires", "tyres")
    if wear := _WEAR.findall(text):
        each = (Message("figure.part_wear", "{part} {pins}", part=_PARTS[part], pins=int(pins)) for part, pins in wear)
        return Listed(each, ",")
    return _WORDS.get(text, value)
