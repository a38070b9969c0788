"""What differs between a season as it is, and as it would be under other rules."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from league.models import Driver, Season, Team
from league.selectors.conflicts import conflicts
from league.selectors.facts import league_state
from league.selectors.tables import tables
from rules.championship.accounts import Account
from rules.championship.notation import ListOf, OneOf, Switch
from rules.championship.ruleset import RuleSet
from rules.championship.sentences import describe
from rules.championship.settings import SETTINGS, Setting
from rules.championship.standings import Standing
from rules.championship.terms import Game
from rules.messages import Listed, Message, Parameter
from rules.numbers import format_points


class TablePlace(NamedTuple):
    rank: int | None
    points: str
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
    rules: RuleSet
    sentences: list[Message]
    raced: bool
    drivers: dict[Driver | Team, TablePlace]
    teams: dict[Driver | Team, TablePlace]
    conflicts: list[Message]


@dataclass(frozen=True)
class RulesPreview:
    settings: list[Difference]
    sentences: list[Message]
    raced: bool
    tables: dict[str, list[PlaceChange]]  # only the tables that change
    conflicts: list[Message]


def rules_snapshot(season: Season) -> RulesSnapshot:
    rules, table, accounts = season.rules, tables(season), league_state(season)
    driver_accounts = accounts.drivers if rules.driver_points else {}
    team_accounts = accounts.teams if rules.team_points else {}
    return RulesSnapshot(
        rules,
        [sentence.message for sentence in describe(rules, Game(season.game))],
        bool(table.rounds),
        {line.driver: _figures(line.standing, driver_accounts) for line in table.drivers},
        {line.team: _figures(line.standing, team_accounts) for line in table.teams},
        [each.text for each in conflicts(season.league)],
    )


def compare(before: RulesSnapshot, after: RulesSnapshot) -> RulesPreview:
    pairs = {"Drivers": (before.drivers, after.drivers), "Teams": (before.teams, after.teams)}
    return RulesPreview(
        list(differences(before.rules, after.rules)),
        [each for each in after.sentences if each not in before.sentences],
        before.raced,
        {
            name: [PlaceChange(who, old.get(who), new.get(who)) for who in {**new, **old}]
            for name, (old, new) in pairs.items()
            if old != new
        },
        [each for each in after.conflicts if each not in before.conflicts],
    )


def differences(before: RuleSet, after: RuleSet) -> Iterator[Difference]:
    for each in SETTINGS.values():
        old, new = value_in_words(each, before), value_in_words(each, after)
        if old != new:
            yield Difference(each.full_label, old, new)


def value_in_words(setting: Setting, rules: RuleSet) -> Parameter:
    value = getattr(rules, setting.key)
    match setting.notation:
        case OneOf():
            return setting.notation.terms(value).message
        case ListOf() if value:
            return Listed((term.message for term in value), ",")
        case Switch():
            return Message("setting.yes", "yes") if value else Message("setting.no", "no")
    return setting.write(value) or Message("setting.none", "none")


def _figures(standing: Standing, accounts: Mapping[int, Account]) -> TablePlace:
    account = accounts.get(standing.id)
    return TablePlace(standing.rank, format_points(standing.points), account.balance if account else 0)
