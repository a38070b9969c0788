"""The game's figures in one table. Our copy of the rulebook lacks some, so a season may override any of them."""

import re
from collections.abc import Mapping
from functools import lru_cache

from rules.championship.terms import Game
from rules.cockpit.figure_labels import LABELS, TOPICS
from rules.cockpit.table import LONGEST_RUN, PARTS, Events, FigureTable, Section, Wear
from rules.engine.game import Figure, refuse_figure
from rules.errors import MalformedError
from rules.figure_words import labelled
from rules.messages import Listed, Message

_LAST_PIN = 30
RULEBOOK = Message("origin.rulebook", "rulebook")
ASSUMED = Message("origin.assumed", "assumed")
PARTLY = Message("origin.partly_assumed", "partly assumed")

# Each figure's standard value and its origin.
_SHARED = {
    "race.laps": ("7", RULEBOOK),
    "race.late_start": ("5", RULEBOOK),
    "race.whole_laps": ("yes", ASSUMED),
    "race.finish_order": ("crossing", ASSUMED),
    "qualifying.sessions": ("1", RULEBOOK),
    "move.squares": ("1, 2, 3, 4, 5, 6", ASSUMED),
    "move.gear_change": ("1", ASSUMED),
    "move.turn": ("1", ASSUMED),
    "move.turn_from_neutral": ("3", ASSUMED),
}
_F1_ONLY = {
    "event.lap": ("tyres 1", RULEBOOK),
    "event.braking": ("tyres 1, brakes 1", RULEBOOK),
    "event.skid": ("none", PARTLY),
    "event.gravel_low": ("suspension 1, tyres 1", ASSUMED),
    "event.gravel_high": ("suspension 2, tyres 1, spoiler 1", RULEBOOK),
    "event.hitter_low": ("spoiler 1", ASSUMED),
    "event.hit_low": ("suspension 1", ASSUMED),
    "event.hitter_high": ("suspension 2, tyres 1, spoiler 2, brakes 1", ASSUMED),
    "event.hit_high": ("suspension 2, spoiler 1", ASSUMED),
    "suspension.quick": ("1-4", ASSUMED),
    "suspension.slow": ("5-7", PARTLY),
    "suspension.limit": ("5-7", RULEBOOK),
    "suspension.broken": ("8-9", ASSUMED),
    "suspension.abandon": ("10", ASSUMED),
    "tyres.quick": ("1-10", ASSUMED),
    "tyres.slow": ("none", ASSUMED),
    "tyres.limit": ("8-10", ASSUMED),
    "tyres.broken": ("none", ASSUMED),
    "tyres.abandon": ("11", ASSUMED),
    "spoiler.quick": ("1-2", ASSUMED),
    "spoiler.slow": ("3-4", ASSUMED),
    "spoiler.limit": ("3-4", PARTLY),
    "spoiler.broken": ("none", ASSUMED),
    "spoiler.abandon": ("5", ASSUMED),
    "brakes.quick": ("1-3", ASSUMED),
    "brakes.slow": ("4-5", ASSUMED),
    "brakes.limit": ("4-5", ASSUMED),
    "brakes.broken": ("none", ASSUMED),
    "brakes.abandon": ("6", ASSUMED),
    "brakes.spent": ("3", RULEBOOK),
    "move.limit_drop": ("5", RULEBOOK),
    "weather.sun": ("6", ASSUMED),
    "weather.rain": ("6", ASSUMED),
}
_CHOICES = {"race.whole_laps": ("yes", "no"), "race.finish_order": ("crossing", "distance")}
_DEFAULTS = {key: value for key, (value, _) in (_SHARED | _F1_ONLY).items()}


def figures(overrides: Mapping[str, str], *, f1: bool) -> list[Figure]:
    read_table(overrides, f1=f1)
    return [
        Figure(
            key,
            topic,
            LABELS[key],
            overrides.get(key, value),
            origin,
            assumed=origin != RULEBOOK,
            overridden=key in overrides,
            choices=_CHOICES.get(key, ()),
        )
        for topic, keys in TOPICS.items()
        for key, (value, origin) in _standard(f1).items()
        if key in keys
    ]


def read_table(overrides: Mapping[str, str], *, f1: bool) -> FigureTable:
    """The table in force, or a `MalformedError` with the key as its field if it cannot be raced."""
    return _read(frozenset(overrides.items()), f1)


def _standard(f1: bool) -> dict[str, tuple[str, Message]]:
    return _SHARED | _F1_ONLY if f1 else _SHARED


@lru_cache(maxsize=64)
def _read(overrides: frozenset[tuple[str, str]], f1: bool) -> FigureTable:
    for key, _ in sorted(overrides):
        if key not in _standard(f1):
            game = Game.COCKPIT_F1 if f1 else Game.COCKPIT_F3
            raise MalformedError(
                Message("figure.unknown", "{game} has no figure called “{key}”.", game=game.message, key=key), key
            )
    values = _Values(_DEFAULTS | dict(overrides))
    sun, rain = values.number("weather.sun", 0, 50), values.number("weather.rain", 0, 50)
    if sun + rain < 3:
        raise values.refuse(
            "weather.sun",
            Message("figure.deck", "Two cards leave the deck, so sun and rain must add up to at least 3."),
        )
    return FigureTable(
        f1=f1,
        laps=values.number("race.laps", 1, 20),
        late_start=values.number("race.late_start", 1, 11),
        whole_laps=values.word("race.whole_laps") == "yes",
        finish_by_distance=values.word("race.finish_order") == "distance",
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

    def refuse(self, key: str, reason: Message) -> MalformedError:
        return refuse_figure(key, LABELS[key], labelled(self.text[key]), reason)

    def number(self, key: str, least: int, most: int) -> int:
        if not re.fullmatch(r"[0-9]{1,2}", self.text[key]) or not least <= int(self.text[key]) <= most:
            raise self.refuse(
                key, Message("figure.whole_number", "Give a whole number from {low} to {high}.", low=least, high=most)
            )
        return int(self.text[key])

    def word(self, key: str) -> str:
        if self.text[key] not in _CHOICES[key]:
            words = map(labelled, _CHOICES[key])
            raise self.refuse(key, Message("figure.one_of", "Give {words}.", words=Listed(words, "or")))
        return self.text[key]

    def squares(self, key: str) -> tuple[int, ...]:
        six_digits = re.fullmatch(r"([1-9][,; ]+){5}[1-9]", self.text[key])
        squares = [int(digit) for digit in re.findall(r"[1-9]", self.text[key])]
        if not six_digits or squares[0] != 1 or squares != sorted(set(squares)):
            raise self.refuse(
                key,
                Message(
                    "figure.squares",
                    "Give six rising numbers, from 1 for 1st gear to at most {most}.",
                    most=LONGEST_RUN,
                ),
            )
        return (0, *squares)

    def wear(self, key: str) -> Wear:
        pins: dict[str, int] = {}
        for item in [] if self.text[key] == "none" else re.split(r" ?[,;] ?", self.text[key]):
            found = re.fullmatch(rf"({'|'.join(PARTS)}) ?([0-9]{{1,2}})", item.replace("tires", "tyres"))
            if not found or found[1] in pins:
                raise self.refuse(
                    key,
                    Message(
                        "figure.wear",
                        "Give “{none}”, or a list like “{example}” from {parts}.",
                        none=labelled("none"),
                        example=labelled("tyres 1, brakes 2"),
                        parts=Listed(map(labelled, PARTS)),
                    ),
                )
            pins[found[1]] = int(found[2])
        return tuple(pins.get(part, 0) for part in PARTS)

    def by_speed(self, event: str) -> tuple[Wear, Wear]:
        return self.wear(f"event.{event}_low"), self.wear(f"event.{event}_high")

    def pins(self, key: str) -> range:
        if self.text[key] == "none":
            return range(0)
        found = re.fullmatch(r"([0-9]{1,2})(?: ?[-–] ?([0-9]{1,2}))?", self.text[key])
        if not found or not 1 <= int(found[1]) <= int(found[2] or found[1]):
            reason = Message("figure.pins", "Give “{none}”, a pin position, or a run of them like 5-7.")
            raise self.refuse(key, reason.given(none=labelled("none")))
        return range(int(found[1]), int(found[2] or found[1]) + 1)

    def section(self, part: str) -> Section:
        quick, slow, limit, broken = (self.pins(f"{part}.{area}") for area in ("quick", "slow", "limit", "broken"))
        abandon = self.number(f"{part}.abandon", 1, _LAST_PIN)
        if [*quick, *slow, *broken] != list(range(1, abandon)):
            reason = Message(
                "figure.areas",
                "The quick, slow and not repairable areas must cover each position below it once, in that order.",
            )
            raise self.refuse(f"{part}.abandon", reason)
        if slow and not quick:
            raise self.refuse(
                f"{part}.quick", Message("figure.no_quick_area", "A slow repair passes through the quick area.")
            )
        if not set(limit) <= {*quick, *slow}:
            raise self.refuse(
                f"{part}.limit", Message("figure.limit_outside", "It must lie within the quick and slow repair areas.")
            )
        return Section(quick, slow, limit, broken, abandon)
