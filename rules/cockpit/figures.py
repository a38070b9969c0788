"""The game's figures in one table. Our copy of the rulebook lacks some, so a season may override any of them."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from rules.cockpit.table import LONGEST_RUN, PARTS, Events, Section, Table, Wear
from rules.engine.game import Figure
from rules.errors import MalformedError

_LAST_PIN = 30
RULEBOOK, ASSUMED, PARTLY = "rulebook", "assumed", "partly assumed"


class _Row(NamedTuple):
    key: str
    label: str
    value: str
    origin: str


_SHARED = {
    "Race": (
        _Row("race.laps", "Laps", "7", RULEBOOK),
        _Row("race.late_start", "Late off the line on two dice of at most", "5", RULEBOOK),
        _Row("race.whole_laps", "A lap counts only when driven all the way round (yes, no)", "yes", ASSUMED),
        _Row("race.finish_order", "Finishers in one round go by (crossing, distance)", "crossing", ASSUMED),
        _Row("qualifying.sessions", "Qualifying sessions (1, 2)", "1", RULEBOOK),
    ),
    "Movement": (
        _Row("move.squares", "Squares moved in 1st to 6th gear", "1, 2, 3, 4, 5, 6", ASSUMED),
        _Row("move.gear_change", "Gears changed in a turn, at most", "1", ASSUMED),
        _Row("move.turn", "Hex sides turned before a move, at most", "1", ASSUMED),
        _Row("move.turn_from_neutral", "Hex sides turned from PM, at most (3 is any side)", "3", ASSUMED),
    ),
}
_F1_ONLY = {
    "Events": (
        _Row("event.lap", "Lap completed", "tyres 1", RULEBOOK),
        _Row("event.braking", "Deliberate braking", "tyres 1, brakes 1", RULEBOOK),
        _Row("event.skid", "Skid", "none", PARTLY),
        _Row("event.gravel_low", "Gravel at low speed", "suspension 1, tyres 1", ASSUMED),
        _Row("event.gravel_high", "Gravel at high speed", "suspension 2, tyres 1, spoiler 1", RULEBOOK),
        _Row("event.hitter_low", "Hitting a car at low speed", "spoiler 1", ASSUMED),
        _Row("event.hit_low", "Being hit at low speed", "suspension 1", ASSUMED),
        _Row("event.hitter_high", "Hitting a car at high speed", "suspension 2, tyres 1, spoiler 2, brakes 1", ASSUMED),
        _Row("event.hit_high", "Being hit at high speed", "suspension 2, spoiler 1", ASSUMED),
    ),
    "Control panel": (
        _Row("suspension.quick", "Suspension: quick repair", "1-4", ASSUMED),
        _Row("suspension.slow", "Suspension: slow repair", "5-7", PARTLY),
        _Row("suspension.limit", "Suspension: top gear -1", "5-7", RULEBOOK),
        _Row("suspension.broken", "Suspension: not repairable, top gear -2", "8-9", ASSUMED),
        _Row("suspension.abandon", "Suspension: abandon", "10", ASSUMED),
        _Row("tyres.quick", "Tyres: quick repair", "1-10", ASSUMED),
        _Row("tyres.slow", "Tyres: slow repair", "none", ASSUMED),
        _Row("tyres.limit", "Tyres: top gear -1", "8-10", ASSUMED),
        _Row("tyres.broken", "Tyres: not repairable, top gear -2", "none", ASSUMED),
        _Row("tyres.abandon", "Tyres: abandon", "11", ASSUMED),
        _Row("spoiler.quick", "Spoiler: quick repair", "1-2", ASSUMED),
        _Row("spoiler.slow", "Spoiler: slow repair", "3-4", ASSUMED),
        _Row("spoiler.limit", "Spoiler: top gear -1", "3-4", PARTLY),
        _Row("spoiler.broken", "Spoiler: not repairable, top gear -2", "none", ASSUMED),
        _Row("spoiler.abandon", "Spoiler: abandon", "5", ASSUMED),
        _Row("brakes.quick", "Brakes: quick repair", "1-3", ASSUMED),
        _Row("brakes.slow", "Brakes: slow repair", "4-5", ASSUMED),
        _Row("brakes.limit", "Brakes: top gear -1", "4-5", ASSUMED),
        _Row("brakes.broken", "Brakes: not repairable, top gear -2", "none", ASSUMED),
        _Row("brakes.abandon", "Brakes: abandon", "6", ASSUMED),
        _Row("brakes.spent", "Brakes: no deliberate use from", "3", RULEBOOK),
        _Row("move.limit_drop", "Gears dropped each turn by a car above its limit", "1", ASSUMED),
    ),
    "Weather": (
        _Row("weather.sun", "Sun cards in the deck", "6", ASSUMED),
        _Row("weather.rain", "Rain cards in the deck", "6", ASSUMED),
    ),
}
_DEFAULTS = {row.key: row.value for rows in (_SHARED | _F1_ONLY).values() for row in rows}


def figures(overrides: Mapping[str, str], *, f1: bool) -> list[Figure]:
    read_table(overrides, f1=f1)
    return [
        Figure(row.key, topic, row.label, overrides.get(row.key, row.value), row.origin, row.key in overrides)
        for topic, rows in _topics(f1).items()
        for row in rows
    ]


def read_table(overrides: Mapping[str, str], *, f1: bool) -> Table:
    """Raises `MalformedError`, with the key as its field, for a table that cannot be raced."""
    return _read(frozenset(overrides.items()), f1)


def _topics(f1: bool) -> dict[str, tuple[_Row, ...]]:
    return {**_SHARED, **(_F1_ONLY if f1 else {})}


@lru_cache(maxsize=64)
def _read(overrides: frozenset[tuple[str, str]], f1: bool) -> Table:
    known = {row.key for rows in _topics(f1).values() for row in rows}
    for key, _ in sorted(overrides):
        if key not in known:
            raise MalformedError(f"Cockpit {'F-1' if f1 else 'F-3'} has no figure called {key!r}.", key)
    values = _Values(_DEFAULTS | dict(overrides))
    sun, rain = values.number("weather.sun", 0, 50), values.number("weather.rain", 0, 50)
    if sun + rain < 3:
        raise values.refuse("weather.sun", "two cards leave the deck, so sun and rain must add up to at least 3")
    return Table(
        f1=f1,
        laps=values.number("race.laps", 1, 20),
        late_start=values.number("race.late_start", 1, 11),
        whole_laps=values.word("race.whole_laps", "yes", "no") == "yes",
        finish_by_distance=values.word("race.finish_order", "crossing", "distance") == "distance",
        sessions=values.number("qualifying.sessions", 1, 2),
        squares=values.squares("move.squares"),
        gear_change=values.number("move.gear_change", 1, 5),
        turn=values.number("move.turn", 1, 3),
        turn_from_neutral=values.number("move.turn_from_neutral", 1, 3),
        limit_drop=values.number("move.limit_drop", 1, 5),
        events=Events(
            lap=values.wear("event.lap"),
            braking=values.wear("event.braking"),
            skid=values.wear("event.skid"),
            gravel=values.by_speed("gravel"),
            hitter=values.by_speed("hitter"),
            hit=values.by_speed("hit"),
        ),
        sections=tuple(values.section(part) for part in PARTS),
        brakes_spent=values.number("brakes.spent", 0, values.number("brakes.abandon", 1, _LAST_PIN)),
        sun_cards=sun,
        rain_cards=rain,
    )


class _Values:
    """Reads the table's text, one kind of value to a method."""

    def __init__(self, values: Mapping[str, str]) -> None:
        self.text = {key: " ".join(value.lower().split()) for key, value in values.items()}

    def refuse(self, key: str, reason: str) -> MalformedError:
        return MalformedError(f"{key} cannot be {self.text[key][:60]!r}: {reason}.", key)

    def number(self, key: str, least: int, most: int) -> int:
        if not re.fullmatch(r"[0-9]{1,2}", self.text[key]) or not least <= int(self.text[key]) <= most:
            raise self.refuse(key, f"give a whole number from {least} to {most}")
        return int(self.text[key])

    def word(self, key: str, *words: str) -> str:
        if self.text[key] not in words:
            raise self.refuse(key, f"give {' or '.join(words)}")
        return self.text[key]

    def squares(self, key: str) -> tuple[int, ...]:
        six_digits = re.fullmatch(r"([1-9][,; ]+){5}[1-9]", self.text[key])
        squares = [int(digit) for digit in re.findall(r"[1-9]", self.text[key])]
        if not six_digits or squares[0] != 1 or squares != sorted(set(squares)):
            raise self.refuse(key, f"give six rising numbers, from 1 for 1st gear to at most {LONGEST_RUN}")
        return (0, *squares)

    def wear(self, key: str) -> Wear:
        pins: dict[str, int] = {}
        for item in [] if self.text[key] == "none" else re.split(r" ?[,;] ?", self.text[key]):
            found = re.fullmatch(rf"({'|'.join(PARTS)}) ?([0-9]{{1,2}})", item.replace("tires", "tyres"))
            if not found or found[1] in pins:
                raise self.refuse(key, f"give none, or a list like 'tyres 1, brakes 2' from {', '.join(PARTS)}")
            pins[found[1]] = int(found[2])
        return tuple(pins.get(part, 0) for part in PARTS)

    def by_speed(self, event: str) -> tuple[Wear, Wear]:
        return self.wear(f"event.{event}_low"), self.wear(f"event.{event}_high")

    def pins(self, key: str) -> range:
        if self.text[key] == "none":
            return range(0)
        found = re.fullmatch(r"([0-9]{1,2})(?: ?[-–] ?([0-9]{1,2}))?", self.text[key])
        if not found or not 1 <= int(found[1]) <= int(found[2] or found[1]):
            raise self.refuse(key, "give none, a pin position, or a run of them like 5-7")
        return range(int(found[1]), int(found[2] or found[1]) + 1)

    def section(self, part: str) -> Section:
        quick, slow, limit, broken = (self.pins(f"{part}.{area}") for area in ("quick", "slow", "limit", "broken"))
        abandon = self.number(f"{part}.abandon", 1, _LAST_PIN)
        if [*quick, *slow, *broken] != list(range(1, abandon)):
            reason = f"{part}.quick, .slow and .broken must cover each position below it once, in that order"
            raise self.refuse(f"{part}.abandon", reason)
        if slow and not quick:
            raise self.refuse(f"{part}.quick", "a slow repair passes through the quick area")
        if not set(limit) <= {*quick, *slow}:
            raise self.refuse(f"{part}.limit", "it must lie within the quick and slow repair areas")
        return Section(quick, slow, limit, broken, abandon)
