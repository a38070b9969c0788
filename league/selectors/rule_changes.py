"""What differs between a season as it is, and as it would be under other rules."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from league.models import Driver, Season, Team
from league.selectors.conflicts import conflicts
from league.selectors.facts import league_state
from league.selectors.tables import tables
from rules.championship.accounts import Account
from rules.championship.notation import ListOf, OneOf
from rules.championship.ruleset import RuleSet
from rules.championship.sentences import describe
from rules.championship.settings import GROUPS, Setting
from rules.championship.standings import Standing
from rules.championship.terms import Game
from rules.messages import Message
from rules.numbers import format_points


class Figures(NamedTuple):
    rank: int | None
    points: str
    in_hand: int  # Driver or Team Points


class Move(NamedTuple):
    who: Driver | Team
    before: Figures | None
    after: Figures | None


class Difference(NamedTuple):
    label: str
    before: str
    after: str


@dataclass(frozen=True)
class Outlook:
    rules: RuleSet
    sentences: list[str]
    raced: bool
    drivers: dict[Driver | Team, Figures]
    teams: dict[Driver | Team, Figures]
    conflicts: list[Message]


@dataclass(frozen=True)
class Comparison:
    settings: list[Difference]
    sentences: list[str]
    raced: bool
    tables: dict[str, list[Move]]  # only the tables that change
    conflicts: list[Message]


def outlook(season: Season) -> Outlook:
    rules, table, accounts = season.rules, tables(season), league_state(season)
    driver_accounts = accounts.drivers if rules.driver_points else {}
    team_accounts = accounts.teams if rules.team_points else {}
    return Outlook(
        rules,
        [sentence.text for sentence in describe(rules, Game(season.game))],
        bool(table.rounds),
        {line.driver: _figures(line.standing, driver_accounts) for line in table.drivers},
        {line.team: _figures(line.standing, team_accounts) for line in table.teams},
        [each.text for each in conflicts(season.league)],
    )


def compare(before: Outlook, after: Outlook) -> Comparison:
    pairs = {"Drivers": (before.drivers, after.drivers), "Teams": (before.teams, after.teams)}
    return Comparison(
        list(differences(before.rules, after.rules)),
        [each for each in after.sentences if each not in before.sentences],
        before.raced,
        {
            name: [Move(who, old.get(who), new.get(who)) for who in {**new, **old}]
            for name, (old, new) in pairs.items()
            if old != new
        },
        [each for each in after.conflicts if each not in before.conflicts],
    )


def differences(before: RuleSet, after: RuleSet) -> Iterator[Difference]:
    for group, settings in GROUPS.items():
        for each in settings:
            old, new = _in_words(each, before), _in_words(each, after)
            if old != new:
                yield Difference(f"{group}: {each.label}" if "totals" in group else each.label, old, new)


def _in_words(setting: Setting, rules: RuleSet) -> str:
    value = getattr(rules, setting.key)
    if isinstance(setting.notation, OneOf):
        return str(value.label)
    if isinstance(setting.notation, ListOf):
        return ", ".join(term.label for term in value) or "none"
    return setting.write(value) or "none"


def _figures(standing: Standing, accounts: Mapping[int, Account]) -> Figures:
    account = accounts.get(standing.id)
    return Figures(standing.rank, format_points(standing.points), account.balance if account else 0)
