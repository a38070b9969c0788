"""`--set`: the keys of the rule set, and beside them the organiser's decisions about drivers and teams."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from league.models import Driver, Entry, Season, Team
from league.names import tidy
from league.services.adjustments import adjust, remove_adjustment
from league.services.changes import Actor
from league.services.entries import enter
from league.services.roster import find
from rules.championship.points import Points, parse_points
from rules.championship.presets import PRESETS
from rules.championship.ruleset import RuleSet
from rules.championship.terms import Game, Role
from rules.errors import IllegalError, MalformedError

_ADJUSTMENTS = ("driver_adjustment", "team_adjustment", "adjustment")
_ENTRIES = ("unranked", "ranked", "guest", "regular")
_ADJUSTMENT = re.compile(r"(.+?):\s*([-+−]?[\d.,]+)\s*(?::(.*))?")
_REASON = "Set with an import"


def _key(text: str) -> str:
    return text.strip().lower().replace("-", "_")


def gather(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    """A key that takes a list may be given several times. Of any other, the last counts."""
    settings: dict[str, str] = {}
    for key, value in ((_key(key), value) for key, value in pairs):
        is_list = key in (*_ADJUSTMENTS, *_ENTRIES, "multipliers", "points_by_starters")
        settings[key] = f"{settings[key]}; {value}" if is_list and key in settings else value
    return settings


@dataclass(frozen=True)
class Settings:
    game: Game
    rules: RuleSet
    decisions: dict[str, str]

    @classmethod
    def read(cls, texts: Mapping[str, str], season: Season | None) -> "Settings":
        texts = {_key(key): value for key, value in texts.items()}
        decisions = {key: texts.pop(key) for key in (*_ADJUSTMENTS, *_ENTRIES) if key in texts}
        game = _game(texts.pop("game", season.game if season else Game.FORMULE_DE))
        if season and game != season.game:
            raise IllegalError(f"{season} is a season of {Game(season.game).label}, not {game.label}.", "game")
        rules = season.rules if season else RuleSet.for_game(game)
        if (preset := texts.pop("preset", None)) is not None:
            if preset not in PRESETS:
                raise MalformedError(f"preset: “{preset}” is not one of: {', '.join(PRESETS)}.", "preset")
            rules = PRESETS[preset].rules(game)
        return cls(game, rules.with_settings(texts), decisions)

    def decide(self, season: Season, actor: Actor) -> None:
        """After the results, which bring the names. Deciding the same again changes nothing."""
        for key, text in self.decisions.items():
            for item in filter(None, map(tidy, text.split(";"))):
                if key in _ADJUSTMENTS:
                    _adjust(season, key, item, actor)
                else:
                    _change_entry(_entry(season, key, item), key, actor)

    def differences(self, season: Season | None) -> Iterator[str]:
        before = (season.rules if season else RuleSet.for_game(self.game)).settings()
        yield from (f"{key}={text}" for key, text in self.rules.settings().items() if text != before[key])
        yield from (f"{key}={text}" for key, text in self.decisions.items())


def _game(text: str) -> Game:
    try:
        return Game(text.strip().lower())
    except ValueError:
        raise MalformedError(f"game: “{text}” is not one of: {', '.join(Game)}.", "game") from None


def _entry(season: Season, key: str, name: str) -> Entry:
    driver = find(Driver, season.league, name)
    entry = season.entries.filter(driver=driver).first() if driver else None
    if entry is None:
        raise IllegalError(f"{key}: {season} has no driver called {name}.", key)
    return entry


def _change_entry(entry: Entry, key: str, actor: Actor) -> None:
    role = Role(key if key in ("guest", "regular") else entry.role)
    ranked = {"ranked": True, "unranked": False}.get(key, entry.ranked)
    enter(entry.season, entry.driver, entry.team, actor=actor, role=role, ranked=ranked)


def _adjust(season: Season, key: str, item: str, actor: Actor) -> None:
    """It takes the place of an earlier one with the same subject and reason, so 0 lifts that."""
    name, points, reason = _read_adjustment(key, item)
    driver, team = None, None
    if key == "team_adjustment":
        team = find(Team, season.league, name)
        if team is None:
            raise IllegalError(f"{key}: the league has no team called {name}.", key)
    else:
        entry = _entry(season, key, name)
        driver, team = entry.driver, entry.team if key == "adjustment" else None
    earlier = season.adjustments.filter(driver=driver, reason=reason)
    earlier = earlier.exclude(team=None) if driver and team else earlier.filter(team=team)
    if [each.points for each in earlier] == [points]:
        return
    for each in earlier:
        remove_adjustment(each, actor=actor)
    if points:
        adjust(season, points, reason, actor=actor, driver=driver, team=team)


def _read_adjustment(key: str, item: str) -> tuple[str, Points, str]:
    match = _ADJUSTMENT.fullmatch(item)
    if match is None:
        raise MalformedError(f"{key}: “{item}” is not in the form NAME:-3 or NAME:-3:REASON.", key)
    return match[1].strip(), parse_points(match[2]), tidy(match[3] or "") or _REASON
