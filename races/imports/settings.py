"""An import's settings: the keys of the rule set, and beside them the organiser's decisions about drivers and teams."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from league.models import Driver, Entry, Season, Team
from league.names import tidy
from league.reasons import SET_WITH_AN_IMPORT
from league.services.adjustments import adjust, remove_adjustment
from league.services.changes import Actor
from league.services.entries import enter
from league.services.roster import find
from rules.championship.points import Points, parse_points
from rules.championship.presets import PRESETS
from rules.championship.ruleset import RuleSet
from rules.championship.settings import SETTINGS
from rules.championship.terms import Game, Role
from rules.errors import IllegalError, MalformedError
from rules.messages import Listed, Message, quoted_value

_ADJUSTMENTS = ("driver_adjustment", "team_adjustment", "adjustment")
_ENTRIES = ("unranked", "ranked", "guest", "regular")
_ADJUSTMENT = re.compile(r"(.+?):\s*([-+−]?[\d.,]+)\s*(?::(.*))?")
# What a page calls the keys that are not the rule set's.
LABELS = {
    "preset": Message("import.setting_preset", "Start from a preset"),
    "game": Message("import.setting_game", "Game of a new season"),
    "driver_adjustment": Message("import.setting_driver_adjustment", "Points for a driver, as Name:-3:Reason"),
    "team_adjustment": Message("import.setting_team_adjustment", "Points for a team, as Name:-3:Reason"),
    "adjustment": Message("import.setting_adjustment", "Points for a driver and their team, as Name:-3:Reason"),
    "unranked": Message("import.setting_unranked", "Unranked driver"),
    "ranked": Message("import.setting_ranked", "Ranked driver"),
    "guest": Message("import.setting_guest", "Guest driver"),
    "regular": Message("import.setting_regular", "Regular driver"),
}


def label_of(key: str) -> Message | str:
    return SETTINGS[key].full_label if key in SETTINGS else LABELS.get(key, key)


def normal_key(text: str) -> str:
    return text.strip().lower().replace("-", "_")


def gather(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    """A key that takes a list may be given several times. Of any other, the last counts."""
    settings: dict[str, str] = {}
    for key, value in ((normal_key(key), value) for key, value in pairs):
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
        texts = {normal_key(key): value for key, value in texts.items()}
        decisions = {key: texts.pop(key) for key in (*_ADJUSTMENTS, *_ENTRIES) if key in texts}
        game = _game(texts.pop("game", season.game if season else Game.FORMULE_DE))
        if season and game != season.game:
            raise IllegalError(
                Message(
                    "import.other_game",
                    "{season} is a season of {its}, not {given}.",
                    season=season.name,
                    its=Game(season.game).message,
                    given=game.message,
                ),
                "game",
            )
        rules = season.rules if season else RuleSet.for_game(game)
        if (preset := texts.pop("preset", None)) is not None:
            if preset not in PRESETS:
                raise _not_one_of("preset", preset, {name: each.name for name, each in PRESETS.items()})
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


def _not_one_of(key: str, text: str, allowed: Mapping[str, Message]) -> MalformedError:
    names = Listed((quoted_value(value, label) for value, label in allowed.items()), ",")
    return MalformedError(
        Message("import.not_one_of", "“{text}” is not one of: {allowed}.", text=text, allowed=names), key
    )


def _game(text: str) -> Game:
    try:
        return Game(text.strip().lower())
    except ValueError:
        raise _not_one_of("game", text, {game.value: game.message for game in Game}) from None


def _entry(season: Season, key: str, name: str) -> Entry:
    driver = find(Driver, season.league, name)
    entry = season.entries.filter(driver=driver).first() if driver else None
    if entry is None:
        raise IllegalError(
            Message("import.no_such_driver", "{season} has no driver called {name}.", season=season.name, name=name),
            key,
        )
    return entry


def _change_entry(entry: Entry, key: str, actor: Actor) -> None:
    role = Role(key if key in ("guest", "regular") else entry.role)
    ranked = {"ranked": True, "unranked": False}.get(key, entry.ranked)
    enter(entry.season, entry.driver, entry.team, actor=actor, role=role, ranked=ranked)


def _adjust(season: Season, key: str, item: str, actor: Actor) -> None:
    """Makes an adjustment from a setting.

    It takes the place of an earlier one with the same subject and reason, so 0 lifts that.
    """
    name, points, reason = _read_adjustment(key, item)
    driver, team = None, None
    if key == "team_adjustment":
        team = find(Team, season.league, name)
        if team is None:
            raise IllegalError(Message("import.no_such_team", "The league has no team called {name}.", name=name), key)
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
        raise MalformedError(
            Message("import.adjustment_form", "“{text}” is not in the form NAME:-3 or NAME:-3:REASON.", text=item), key
        )
    return match[1].strip(), parse_points(match[2]), tidy(match[3] or "") or SET_WITH_AN_IMPORT
