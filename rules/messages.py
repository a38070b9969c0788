"""Words for people, kept as an id with parameters until a page, the API or a command turns them into a sentence.

A message carries its English text, which is also its gettext msgid; the id is the msgctxt. So a stored message needs
no registry to be read. Write both as literals, where xgettext can find them.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal, TypeAlias

from rules.numbers import format_points, ordinal

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_SEPARATORS = {",": ", ", ";": "; ", "-": "-", " ": " "}


@dataclass(frozen=True, slots=True)
class Ordinal:
    """A number said as 1st, 2nd and so on. Languages with genders need to know what it counts."""

    number: int
    of: Literal["place", "gear"] = "place"


@dataclass(frozen=True, slots=True)
class Day:
    """A date, held as 2027-03-14 and said as the reader writes dates."""

    iso: str
    with_weekday: bool = False  # and no year: Sunday 14 March


@dataclass(frozen=True, slots=True)
class SettingName:
    """A house rule: its label on a page, its key for a command or a program."""

    key: str


@dataclass(frozen=True, slots=True)
class Labelled:
    """Text that is never translated, such as a stored value: itself for a command or a program, its label on a page."""

    text: str
    label: "Parameter"


@dataclass(frozen=True, slots=True, init=False)
class Listed:
    """Several things in a row: "A, B and C", "A, B or C", "A, B, C", "A; B", 10-6-4, or sentences in turn."""

    items: tuple["Parameter", ...]
    joined_by: str

    def __init__(
        self, items: Iterable["Parameter"], joined_by: Literal["and", "or", ",", ";", "-", " "] = "and"
    ) -> None:
        object.__setattr__(self, "items", tuple(items))
        object.__setattr__(self, "joined_by", joined_by)


class Message:
    """A whole sentence or label, with `{name}` for each parameter. `str` gives its English, for commands and logs."""

    __slots__ = ("id", "params", "text")

    def __init__(self, id: str, text: str, /, **params: "Parameter") -> None:
        self.id, self.text, self.params = id, text, params

    def given(self, **params: "Parameter") -> "Message":
        """This message with more parameters, for one that is declared before they are known."""
        return Message(self.id, self.text, **self.params | params)

    def __str__(self) -> str:
        return ENGLISH.say(self)

    def __repr__(self) -> str:
        return f"Message({self.id!r}, {self.params!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and (self.id, self.params) == (other.id, other.params)

    def __hash__(self) -> int:
        return hash((self.id, frozenset(self.params.items())))


class Plural(Message):
    """A message whose text depends on `count`."""

    __slots__ = ("count", "plural")

    def __init__(self, id: str, text: str, plural: str, /, count: int | Fraction, **params: "Parameter") -> None:
        super().__init__(id, text, count=count, **params)
        self.plural, self.count = plural, count

    def given(self, **params: Any) -> "Plural":
        merged: dict[str, Any] = self.params | params
        return Plural(self.id, self.text, self.plural, **merged)


# A `str` is users' own text, such as a name, and is never translated.
Parameter: TypeAlias = str | int | Fraction | Ordinal | Day | SettingName | Labelled | Listed | Message


class Wording:
    """Turns messages into English. A subclass gives another language, or markup."""

    def say(self, said: Parameter) -> str:
        match said:
            case Message():
                return _PLACEHOLDER.sub(lambda name: self.say(said.params.get(name[1], name[0])), self.text_of(said))
            case Listed():
                return self._listed(said)
            case Ordinal():
                return self.ordinal(said)
            case Day():
                return self.day(said)
            case SettingName():
                return self.setting(said.key)
            case Labelled():
                return self.labelled(said)
            case str():
                return self.users_text(said)
        return self.number(said)

    def text_of(self, message: Message) -> str:
        return message.plural if isinstance(message, Plural) and message.count != 1 else message.text

    def users_text(self, text: str) -> str:
        return text

    def number(self, number: int | Fraction) -> str:
        return format_points(number)

    def ordinal(self, said: Ordinal) -> str:
        return ordinal(said.number)

    def day(self, said: Day) -> str:
        return said.iso

    def setting(self, key: str) -> str:
        return key

    def labelled(self, said: Labelled) -> str:
        return self.users_text(said.text)

    def _listed(self, listed: Listed) -> str:
        if len(listed.items) < 2 or listed.joined_by in _SEPARATORS:
            return _SEPARATORS.get(listed.joined_by, "").join(map(self.say, listed.items))
        first, last = Listed(listed.items[:-1], ","), listed.items[-1]
        if listed.joined_by == "or":
            return self.say(Message("list.or", "{first} or {last}", first=first, last=last))
        return self.say(Message("list.and", "{first} and {last}", first=first, last=last))


ENGLISH = Wording()


def quoted_value(value: str, label: Message) -> Labelled:
    """A stored value for a list of those allowed. Its label is quoted, since it may hold a comma."""
    return Labelled(value, Message("setting.named", "“{label}”", label=label))


def verbatim(text: str) -> Message:
    """Words that have no id: a library's own error, or a sentence stored before messages had ids."""
    return Message("verbatim", "{text}", text=text)


def sentences(messages: Iterable[Message]) -> Message:
    """Several whole sentences as one message, each said once."""
    each = list(dict.fromkeys(messages))
    return each[0] if len(each) == 1 else Message("sentences", "{sentences}", sentences=Listed(each, " "))


def each_sentence(message: Message) -> list[Message]:
    """The messages that `sentences` joined, or else the message alone."""
    joined = message.params.get("sentences") if message.id == "sentences" else None
    return [each for each in joined.items if isinstance(each, Message)] if isinstance(joined, Listed) else [message]


def to_json(said: Parameter) -> Any:
    """The stored form of a message or a parameter."""
    match said:
        case Message():
            plural = {"plural": said.plural} if isinstance(said, Plural) else {}
            params = {name: to_json(value) for name, value in said.params.items()}
            return {"id": said.id, "text": said.text, **plural, "params": params}
        case Listed():
            return {"items": [to_json(item) for item in said.items], "joined_by": said.joined_by}
        case Ordinal():
            return {"ordinal": said.number} | ({} if said.of == "place" else {"of": said.of})
        case Day():
            return {"day": said.iso} | ({"with_weekday": True} if said.with_weekday else {})
        case SettingName():
            return {"setting": said.key}
        case Labelled():
            return {"labelled": said.text, "label": to_json(said.label)}
        case Fraction():
            return {"fraction": [said.numerator, said.denominator]}
    return said


def from_json(stored: Mapping[str, Any] | str) -> Message:
    """The message that `to_json` stored. A bare sentence, as earlier formats hold, reads as it was written."""
    if isinstance(stored, str):
        return verbatim(stored)
    params: dict[str, Any] = {name: _parameter(value) for name, value in stored["params"].items()}
    if "plural" in stored:
        return Plural(stored["id"], stored["text"], stored["plural"], **params)
    return Message(stored["id"], stored["text"], **params)


def _parameter(stored: Any) -> Parameter:
    match stored:
        case str() | int():
            return stored
        case {"items": items, "joined_by": joined_by}:
            return Listed(map(_parameter, items), joined_by)
        case {"ordinal": number}:
            return Ordinal(number, stored.get("of", "place"))
        case {"day": iso}:
            return Day(iso, stored.get("with_weekday", False))
        case {"setting": key}:
            return SettingName(key)
        case {"labelled": text, "label": label}:
            return Labelled(text, _parameter(label))
        case {"fraction": [numerator, denominator]}:
            return Fraction(numerator, denominator)
    return from_json(stored)
