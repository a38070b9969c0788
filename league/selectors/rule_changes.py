"""What differs between a season as it is, and as it would be under other rules."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from league.models import Driver, Season, Team
from league.selectors.conflicts import conflicts
from league.selectors.facts import league_state
from league.selectors.tables import Tables, tables
from rules.championship.accounts import Account
from rules.championship.notation import Amount, ByNumber, ListOf, OneOf, PointsTable, Switch
from rules.championship.points import Points
from rules.championship.ruleset import RuleSet
from rules.championship.sentences import describe
from rules.championship.settings import SETTINGS, Setting
from rules.championship.standings import Standing, champions
from rules.championship.terms import Game
from rules.messages import Listed, Message, Parameter

YES, NO, NONE = Message("setting.yes", "yes"), Message("setting.no", "no"), Message("setting.none", "none")


class TablePlace(NamedTuple):
    rank: int | None
    points: Points
    in_hand: int  # Driver or Team Points


class PlaceChange(NamedTuple):
    who: Driver | Team
    before: TablePlace | None
    after: TablePlace | None


class Difference(NamedTuple):
    label: Parameter
    before: Parameter
    after: Parameter


@dataclass(frozen=True)
class RulesSnapshot:
    """All of a season that its rules can change."""

    rules: RuleSet
    sentences: list[Message]
    raced: bool
    drivers: dict[Driver | Team, TablePlace]
    teams: dict[Driver | Team, TablePlace]
    champions: tuple[list[str], list[str]] | None  # the drivers' and the teams', once the season is closed
    conflicts: list[Message]


@dataclass(frozen=True)
class RulesPreview:
    """What saving new rules would do."""

    settings: list[Difference]
    sentences: list[Message]
    raced: bool
    tables: dict[Message, list[PlaceChange]]  # only the tables that change
    champions: list[Message]  # what becomes of a closed season's titles
    changes_a_title: bool
    conflicts: list[Message]


def rules_snapshot(season: Season) -> RulesSnapshot:
    rules, table, accounts = season.rules, tables(season), league_state(season)
    driver_accounts = accounts.drivers if rules.driver_points else {}
    team_accounts = accounts.teams if rules.team_points else {}
    return RulesSnapshot(
        rules,
        [sentence.message for sentence in describe(rules, Game(season.game))],
        bool(table.rounds),
        {line.driver: _table_place(line.standing, driver_accounts) for line in table.drivers},
        {line.team: _table_place(line.standing, team_accounts) for line in table.teams},
        _champions(table) if season.closed else None,
        [each.text for each in conflicts(season.league)],
    )


def compare(before: RulesSnapshot, after: RulesSnapshot) -> RulesPreview:
    pairs = {
        Message("preview.drivers", "Drivers"): (before.drivers, after.drivers),
        Message("preview.teams", "Teams"): (before.teams, after.teams),
    }
    return RulesPreview(
        list(differences(before.rules, after.rules)),
        [each for each in after.sentences if each not in before.sentences],
        before.raced,
        {
            name: [PlaceChange(who, old.get(who), new.get(who)) for who in {**new, **old}]
            for name, (old, new) in pairs.items()
            if old != new
        },
        list(_title_changes(before, after)),
        before.champions != after.champions,
        [each for each in after.conflicts if each not in before.conflicts],
    )


def differences(before: RuleSet, after: RuleSet) -> Iterator[Difference]:
    for each in SETTINGS.values():
        old, new = value_in_words(each, before), value_in_words(each, after)
        if old != new:
            yield Difference(each.full_label, old, new)


def value_in_words(setting: Setting, rules: RuleSet) -> Parameter:
    return say_value(setting, getattr(rules, setting.key))


def say_value(setting: Setting, value: Any) -> Parameter:
    match setting.notation:
        case OneOf():
            return setting.notation.terms(value).message
        case ListOf() if value:
            return Listed((term.message for term in value), ",")
        case Switch():
            return YES if value else NO
        case Amount() | PointsTable() | ByNumber() if value != {}:
            return setting.notation.say(value)
    return setting.write(value) or NONE


def _champions(table: Tables) -> tuple[list[str], list[str]]:
    drivers, teams = (champions([line.standing for line in lines]) for lines in (table.drivers, table.teams))
    return [table.roster.drivers[each.id].name for each in drivers], [
        table.roster.teams[each.id].name for each in teams
    ]


def _title_changes(before: RulesSnapshot, after: RulesSnapshot) -> Iterator[Message]:
    if before.champions is None or after.champions is None:
        return
    if before.champions == after.champions:
        yield Message(
            "preview.same_champions",
            "This season is closed. It would be scored again, and its champions would stay the same.",
        )
        return
    yield Message("preview.other_champions", "This season is closed, and saving would change its champions.")
    (old_drivers, old_teams), (new_drivers, new_teams) = before.champions, after.champions
    if old_drivers != new_drivers:
        yield Message(
            "preview.drivers_title",
            "The drivers' title would go to {new}, instead of {old}.",
            old=_holders(old_drivers),
            new=_holders(new_drivers),
        )
    if old_teams != new_teams:
        yield Message(
            "preview.teams_title",
            "The teams' title would go to {new}, instead of {old}.",
            old=_holders(old_teams),
            new=_holders(new_teams),
        )


def _holders(names: list[str]) -> Parameter:
    return Listed(names) if names else Message("preview.nobody", "nobody")


def _table_place(standing: Standing, accounts: Mapping[int, Account]) -> TablePlace:
    account = accounts.get(standing.id)
    return TablePlace(standing.rank, standing.points, account.balance if account else 0)
