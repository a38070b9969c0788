"""The saved form of a race: its setup and steps as JSON, with the versions of the format and of the rules."""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass, fields
from typing import TypeVar

from rules.championship.accidents import AccidentRules
from rules.championship.terms import Game, OptionalRule, Skill, Term
from rules.engine.game import Engine
from rules.engine.race import Race, Step
from rules.engine.weekend import Entrant, Setup
from rules.errors import IllegalError, MalformedError, RuleError

FORMAT_VERSION = 1
MAX_CHARACTERS = 2_000_000
MAX_STEPS = 100_000
MAX_NESTING = 4  # lists within one step
MAX_NUMBER = 1_000_000

T = TypeVar("T")
AnyTerm = TypeVar("AnyTerm", bound=Term)
_KINDS = {dict: "an object", list: "a list", str: "text", int: "a whole number", bool: "true or false"}


@dataclass(frozen=True, slots=True)
class SavedRace:
    rules_version: int
    setup: Setup
    steps: tuple[Step, ...]


def save(race: Race, engine: Engine) -> SavedRace:
    return SavedRace(engine.rules_version, race.setup, tuple(race.history))


def restore(saved: SavedRace, engine: Engine) -> Race:
    """Plays the steps again, checking each. A race saved part-way comes back waiting for its next step."""
    _check_rules_version(saved, engine)
    race = engine.new_race(saved.setup)
    for number, step in enumerate(saved.steps, start=1):
        try:
            race.play(step)
        except RuleError as error:
            raise IllegalError(f"Step {number} of the saved race cannot be played. {error}") from error
    return race


def _check_rules_version(saved: SavedRace, engine: Engine) -> None:
    if saved.rules_version != engine.rules_version:
        raise MalformedError(
            f"This race was saved under version {saved.rules_version} of the {saved.setup.game.label} rules, "
            f"and this Pitwall plays version {engine.rules_version}."
        )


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
    """Raises `MalformedError`, naming the place. Whether the steps are legal is for `restore` to say."""
    if len(text) > MAX_CHARACTERS:
        raise MalformedError(f"A saved race is at most {MAX_CHARACTERS:,} characters; this one has {len(text):,}.")
    try:
        document = _Node(json.loads(text.removeprefix("\ufeff")), "")
    except json.JSONDecodeError as error:
        raise MalformedError(f"A saved race is JSON, and this is not: {error}.") from error
    except (RecursionError, ValueError) as error:
        raise MalformedError("This is not a saved race: it nests too deeply or holds a huge number.") from error
    if (version := document["format_version"].number()) != FORMAT_VERSION:
        raise MalformedError(f"This race is saved in format {version}, and this Pitwall reads format {FORMAT_VERSION}.")
    if len(document["steps"].of(list)) > MAX_STEPS:
        raise MalformedError(f"A saved race has at most {MAX_STEPS:,} steps.")
    steps = tuple(_step(node, MAX_NESTING) for node in document["steps"])
    return SavedRace(document["rules_version"].number(), _setup(document["setup"]), steps)


@dataclass(frozen=True, slots=True)
class _Node:
    """A JSON value that knows where it is, for the sake of the message."""

    value: object
    path: str

    def refuse(self, expected: str) -> MalformedError:
        return MalformedError(f"In a saved race, {self.path or 'the whole'} must be {expected}.", self.path or None)

    def of(self, kind: type[T]) -> T:
        if type(self.value) is not kind:
            raise self.refuse(_KINDS[kind])
        return self.value

    def number(self) -> int:
        if abs(self.of(int)) > MAX_NUMBER:
            raise self.refuse(f"no larger than {MAX_NUMBER:,}")
        return self.of(int)

    def term(self, kind: type[AnyTerm]) -> AnyTerm:
        if self.value not in list(kind):
            raise self.refuse(f"one of {', '.join(kind)}")
        return kind(self.of(str))

    def __getitem__(self, key: str) -> "_Node":
        return _Node(self.of(dict).get(key), f"{self.path}.{key}".lstrip("."))

    def __iter__(self) -> Iterator["_Node"]:
        return (_Node(item, f"{self.path}[{index}]") for index, item in enumerate(self.of(list)))


def _step(node: _Node, depth: int) -> Step:
    if isinstance(node.value, str):
        return node.value
    if not isinstance(node.value, list):
        return node.number()
    if not depth:
        raise node.refuse(f"nested at most {MAX_NESTING} deep")
    return tuple(_step(item, depth - 1) for item in node)


def _setup(node: _Node) -> Setup:
    grid, accidents, overrides = node["grid"], node["accidents"], node["overrides"]
    return Setup(
        game=node["game"].term(Game),
        track=node["track"].of(str),
        entrants=tuple(_entrant(entrant) for entrant in node["entrants"]),
        grid=None if grid.value is None else tuple(car.number() for car in grid),
        qualifying=node["qualifying"].of(bool),
        options=frozenset(option.term(OptionalRule) for option in node["options"]),
        accidents=None if accidents.value is None else _accident_rules(accidents),
        overrides={key: overrides[key].of(str) for key in overrides.of(dict)},
    )


def _entrant(node: _Node) -> Entrant:
    return Entrant(
        name=node["name"].of(str),
        team=node["team"].of(str),
        skill=node["skill"].term(Skill),
        pit=node["pit"].number(),
        driver_points=node["driver_points"].number(),
        team_points=node["team_points"].number(),
        sent_back=node["sent_back"].number(),
    )


def _accident_rules(node: _Node) -> AccidentRules:
    return AccidentRules(**{threshold.name: node[threshold.name].number() for threshold in fields(AccidentRules)})
