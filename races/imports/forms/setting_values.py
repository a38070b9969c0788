"""A setting's value as the preview shows it, and as it is typed back: in the reader's words."""

import re
from collections.abc import Mapping

from league.selectors.rule_changes import NO, NONE, YES, say_value
from league.sheets.words import fold
from league.wording import in_every_language, words
from rules.championship.notation import ListOf, OneOf, Switch
from rules.championship.presets import PRESETS
from rules.championship.settings import SETTINGS
from rules.championship.terms import Game
from rules.errors import MalformedError
from rules.messages import Listed, Message, Parameter


def shown_value(key: str, text: str) -> Parameter:
    """The value that a report holds as text."""
    try:
        return say_value(SETTINGS[key], SETTINGS[key].parse(text)) if key in SETTINGS else text
    except MalformedError:  # in a report from before the setting's notation changed
        return text


def value_to_type(key: str, text: str) -> str:
    """The text for a field: by its labels, if it is made of values that have them."""
    labels, values = _labels(key), text.split(",")
    if not set(values) <= labels.keys():
        return text
    return words(Listed((labels[value] for value in values), ","))


def typed_value(key: str, text: str) -> str:
    """The text in the setting's own notation, if it is made of the labels that pages show. Any other is left alone."""
    values = {fold(said): value for value, label in _labels(key).items() for said in in_every_language(label)}
    label = re.compile(rf"\b(?:{'|'.join(map(re.escape, sorted(values, key=len, reverse=True)))})\b")
    if not values or not fold(text) or label.sub("", fold(text)).strip():
        return text
    return ",".join(values[each] for each in label.findall(fold(text)))


def _labels(key: str) -> Mapping[str, Message]:
    if key not in SETTINGS:
        return {
            "game": {game.value: game.message for game in Game},
            "preset": {name: preset.name for name, preset in PRESETS.items()},
        }.get(key, {})
    match notation := SETTINGS[key].notation:
        case OneOf() | ListOf():
            return {"none": NONE} | {term.value: term.message for term in notation.terms}
        case Switch():
            return {"yes": YES, "no": NO}
    return {"none": NONE}
