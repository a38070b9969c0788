"""The saved form of a race: its setup and steps as JSON, with the versions of the format and of the rules."""

import json
from dataclasses import asdict
from typing import Annotated, TypeVar

import msgspec

from rules.engine.game import Engine
from rules.engine.race import Race, SavedRace
from rules.engine.weekend import Setup
from rules.errors import IllegalError, MalformedError, RuleError
from rules.messages import Labelled, Message

FORMAT_VERSION = 1
MAX_CHARACTERS = 2_000_000
MAX_STEPS = 100_000

_Word = int | str
_Step = _Word | tuple[_Word | tuple[_Word | tuple[_Word | tuple[_Word, ...], ...], ...], ...]  # `MAX_NESTING` deep

T = TypeVar("T")


class _Header(msgspec.Struct):
    format_version: int


class _Document(msgspec.Struct):
    rules_version: int
    setup: Setup
    steps: Annotated[tuple[_Step, ...], msgspec.Meta(max_length=MAX_STEPS)]


def save(race: Race) -> SavedRace:
    return SavedRace(race.rules_version, race.setup, tuple(race.history))


def restore(saved: SavedRace, engine: Engine) -> Race:
    """The race with its steps played again, each checked. One saved part-way comes back waiting for its next step."""
    if not 1 <= saved.rules_version <= engine.rules_version:
        raise MalformedError(
            Message(
                "saved_race.other_rules",
                "This race was saved under version {saved} of the {game} rules, and this Pitwall plays up to version "
                "{newest}.",
                saved=saved.rules_version,
                game=saved.setup.game.message,
                newest=engine.rules_version,
            )
        )
    race = engine.new_race(saved.setup, saved.rules_version)
    for number, step in enumerate(saved.steps, start=1):
        try:
            race.play(step)
        except RuleError as error:
            raise IllegalError(
                Message(
                    "saved_race.illegal_step",
                    "Step {number} of the saved race cannot be played. {reason}",
                    number=number,
                    reason=error.message,
                )
            ) from error
    return race


def dumps(saved: SavedRace) -> str:
    """The same race always gives the same text."""
    setup = saved.setup
    document = {
        "format_version": FORMAT_VERSION,
        "rules_version": saved.rules_version,
        "setup": {
            "game": setup.game,
            "track": setup.track,
            "entrants": [asdict(entrant) for entrant in setup.entrants],
            "grid": setup.grid,
            "qualifying": setup.qualifying,
            "options": sorted(setup.options),
            "accidents": asdict(setup.accidents) if setup.accidents else None,
            "overrides": dict(sorted(setup.overrides.items())),
        },
        "steps": saved.steps,
    }
    return json.dumps(document, ensure_ascii=False, separators=(",", ":"))


def loads(text: str) -> SavedRace:
    """The race in a text, or a `MalformedError` that names the place. `restore` says whether the steps are legal."""
    if len(text) > MAX_CHARACTERS:
        raise MalformedError(
            Message(
                "saved_race.too_long",
                "A saved race is at most {most} characters; this one has {length}.",
                most=MAX_CHARACTERS,
                length=len(text),
            )
        )
    if (version := _decode(text, _Header).format_version) != FORMAT_VERSION:
        raise MalformedError(
            Message(
                "saved_race.other_format",
                "This race is saved in format {saved}, and this Pitwall reads format {ours}.",
                saved=version,
                ours=FORMAT_VERSION,
            )
        )
    document = _decode(text, _Document)
    return SavedRace(document.rules_version, document.setup, document.steps)


def _decode(text: str, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(text.removeprefix("\ufeff"), type=shape)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        # The decoder names the place, in English: a program gets that, and a page our words.
        detail = Labelled(str(error), Message("saved_race.damaged", "its contents are damaged."))
        raise MalformedError(
            Message("saved_race.unreadable", "This is not a saved race: {detail}", detail=detail)
        ) from error
