"""A figure's value for a reader. It is stored with English words, such as `tyres 1` or `none`."""

import re

from rules.cockpit.figure_labels import LABELS as COCKPIT_LABELS
from rules.cockpit.table import PART_LABELS, PARTS
from rules.formule_de.figure_labels import LABELS as FORMULE_DE_LABELS
from rules.messages import Labelled, Listed, Message, Parameter

WORDS = {
    "yes": Message("setting.yes", "yes"),
    "no": Message("setting.no", "no"),
    "on": Message("figure.on", "on"),
    "off": Message("figure.off", "off"),
    "none": Message("setting.none", "none"),
    "crossing": Message("figure.by_crossing", "order of crossing"),
    "distance": Message("figure.by_distance", "distance"),
    **dict(zip(PARTS, PART_LABELS, strict=True)),
}
_LONGEST_QUOTED = 60
_SYNONYMS = {"true": "on", "false": "off", "tires": "tyres"}
_WEAR = re.compile(r"\s*([^\W\d_]+(?:[ '’-][^\W\d_]+)*)\s*([0-9]{1,2})\s*")


def figure_label(key: str) -> Message | str:
    """What a figure of either game is called. No key is in both."""
    return FORMULE_DE_LABELS.get(key) or COCKPIT_LABELS.get(key, key)


def wear_in(value: str) -> list[tuple[str, int]]:
    """Each word and its number in a value like `tyres 1, brakes 2`. Empty for a value of any other form."""
    items = [_WEAR.fullmatch(item) for item in re.split("[,;]", value)]
    return [(item[1], int(item[2])) for item in items if item] if all(items) else []


def figure_in_words(value: str) -> Parameter:
    """The value with its words as messages. One of numbers alone, or with an unknown word, stays as it is."""
    wear = [(_stored(word), pins) for word, pins in wear_in(value)]
    if wear and all(part in PARTS for part, _ in wear):
        each = (Message("figure.part_wear", "{part} {pins}", part=WORDS[part], pins=pins) for part, pins in wear)
        return Listed(each, ",")
    return WORDS.get(_stored(value), value)


def labelled(value: str) -> Labelled:
    """The value for a refusal, which a program may read too."""
    return Labelled(value[:_LONGEST_QUOTED], figure_in_words(value[:_LONGEST_QUOTED]))


def _stored(word: str) -> str:
    word = word.strip().lower()
    return _SYNONYMS.get(word, word)
