"""What a league carries from race to race and from year to year: accounts, injuries and last year's order."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from rules.championship.accidents import Harm
from rules.championship.accounts import Account, Movement
from rules.championship.facts import Accident, Opening, RaceFacts, RoundFacts, SeasonFacts, Spend, year_before
from rules.championship.scoring import score_round
from rules.championship.standings import standings
from rules.championship.terms import Game, PointKind, Session, Term
from rules.messages import Message


class BanReason(Term):
    INJURED = "injured", Message("banreason.injured", "Injured: misses this race")
    INJURED_IN_QUALIFYING = (
        "injured_in_qualifying",
        Message("banreason.injured_in_qualifying", "Injured in qualifying: the car does not start"),
    )
    CAREER_OVER_IN_QUALIFYING = (
        "career_over_in_qualifying",
        Message("banreason.career_over_in_qualifying", "Career ended in qualifying: the car does not start"),
    )
    CAREER_OVER = "career_over", Message("banreason.career_over", "Career over")
    NOT_YET = "not_yet", Message("banreason.not_yet", "A new driver: starts from the race after the accident")
    LEFT = "left", Message("banreason.left", "Has left")


class StartBan(NamedTuple):
    """Why a driver may not start, and where the accident was. An injury brought forward has no round."""

    reason: BanReason
    season: int
    round: int | None

    @property
    def car_withdrawn(self) -> bool:
        return self.reason in (BanReason.INJURED_IN_QUALIFYING, BanReason.CAREER_OVER_IN_QUALIFYING)


class Conflict(NamedTuple):
    """A fact that an earlier one, since corrected, no longer allows."""

    season: int
    round: int
    driver: int
    cause: Spend | StartBan


@dataclass(slots=True)
class _CarriedOver:
    """What passes from one season to the next of the same game."""

    drivers: dict[int, Account] = field(default_factory=dict)
    teams: dict[int, Account] = field(default_factory=dict)
    injured: dict[int, StartBan] = field(default_factory=dict)

    def copy(self) -> "_CarriedOver":
        drivers, teams = ({id_: each.copy() for id_, each in held.items()} for held in (self.drivers, self.teams))
        return _CarriedOver(drivers, teams, dict(self.injured))


class LeagueState:
    """The league at one moment, reached by replaying its seasons in order.

    Accounts and injuries are those of the last season's game. Ended careers and conflicts are the whole league's.
    """

    def __init__(
        self, seasons: Sequence[SeasonFacts], before: int | None = None, earlier: "LeagueState | None" = None
    ) -> None:
        """Stops ahead of round `before` of the last season, with 0 at its opening, or else runs to its end.

        `earlier` is the state at the end of all the other seasons, which spares replaying them. It is left unchanged.
        """
        self.season = seasons[0]
        self._by_game: dict[Game, _CarriedOver] = defaultdict(_CarriedOver)
        self.drivers: dict[int, Account]
        self.teams: dict[int, Account]
        self.injured: dict[int, StartBan]
        self.careers_over: dict[int, StartBan] = {}
        self.conflicts: list[Conflict] = []
        self._all_careers_over = {
            accident.driver: StartBan(BanReason.NOT_YET, season.id, round_.number)
            for season in seasons
            for round_ in season.rounds
            for accident in _accidents(season, round_)
            if accident.harm is Harm.CAREER_OVER
        }
        self._seasons = seasons
        if earlier and self._can_follow(earlier):
            self._by_game.update((game, carried.copy()) for game, carried in earlier._by_game.items())
            self.careers_over, self.conflicts = dict(earlier.careers_over), list(earlier.conflicts)
        else:
            for season in seasons[:-1]:
                self._run(season, season.rounds)
        if before == 0:
            self._open(seasons[-1])
        else:
            self._run(seasons[-1], seasons[-1].before(before))

    def driver_account(self, driver: int) -> Account:
        """The driver's account, or an empty one. Asking changes nothing, so readers can share a state."""
        return self.drivers.get(driver) or Account(self.season.rules.driver_point_cost, self.season.id)

    def team_account(self, team: int) -> Account:
        return self.teams.get(team) or Account(self.season.rules.team_point_cost, self.season.id)

    def last_year(self) -> dict[int, int]:
        """Each team's place in the last season of the same game."""
        return dict(self._last_year)

    def driver_opening(self, driver: int) -> Opening:
        """What the driver brings to the season, for a state stopped at its opening."""
        return self.driver_account(driver).as_opening()._replace(injured=driver in self.injured)

    def team_opening(self, team: int) -> Opening:
        return self.team_account(team).as_opening()._replace(last_rank=self._last_year.get(team))

    def bans(self, round_: RoundFacts | None = None) -> dict[int, StartBan]:
        """Who may not start the round that comes next. Pass it, so that its qualifying counts."""
        bans = {
            entry.driver: self._all_careers_over[entry.replaces]
            for entry in self.season.entries
            if entry.replaces in self._all_careers_over and entry.replaces not in self.careers_over
        }
        if self.season.rules.accidents:
            bans |= self.injured
        for accident in _accidents(self.season, round_) if round_ else ():
            if round_ and accident.session is Session.QUALIFYING:
                reason = (
                    BanReason.INJURED_IN_QUALIFYING
                    if accident.harm is Harm.INJURED
                    else BanReason.CAREER_OVER_IN_QUALIFYING
                )
                bans[accident.driver] = StartBan(reason, self.season.id, round_.number)
        for driver, last in self.season.left_before(round_.number if round_ else None).items():
            bans[driver] = StartBan(BanReason.LEFT, self.season.id, last or None)
        return bans | self.careers_over

    @cached_property
    def _last_year(self) -> dict[int, int]:
        before = year_before(self._seasons)
        table = standings(before).teams if before else []
        order = {line.id: line.order for line in table} if any(line.starts for line in table) else {}
        return order | {team: each.last_rank for team, each in self.season.team_openings.items() if each.last_rank}

    def _can_follow(self, earlier: "LeagueState") -> bool:
        """Not if the last season reaches back: an accident in it bans the successor from every race before it."""
        replaced = {entry.replaces for season in self._seasons[:-1] for entry in season.entries if entry.replaces}
        return all(self._all_careers_over.get(driver) == earlier._all_careers_over.get(driver) for driver in replaced)

    def _opened_for_driver(self, driver: int) -> Account:
        return self.drivers.setdefault(driver, self.driver_account(driver))

    def _opened_for_team(self, team: int) -> Account:
        return self.teams.setdefault(team, self.team_account(team))

    def _run(self, season: SeasonFacts, rounds: Iterable[RoundFacts]) -> None:
        self._open(season)
        self._adjust(None)
        for round_ in rounds:
            self._check_starters(round_)
            self._spend(round_)
            self._earn(round_)
            self._adjust(round_.number)
            self._count_casualties(round_)

    def _open(self, season: SeasonFacts) -> None:
        self.season, rules, carried = season, season.rules, self._by_game[season.game]
        self.drivers, self.teams, self.injured = carried.drivers, carried.teams, carried.injured
        self._open_accounts(self.drivers, season.driver_openings, rules.driver_point_cost)
        self._open_accounts(self.teams, season.team_openings, rules.team_point_cost)
        for driver, opening in season.driver_openings.items():
            if opening.injured:
                self.injured.setdefault(driver, StartBan(BanReason.INJURED, season.id, None))

    def _open_accounts(self, accounts: dict[int, Account], openings: Mapping[int, Opening], cost: int) -> None:
        window = self.season.rules.window_seasons
        for account in accounts.values():
            account.open_season(self.season.id, cost, window)
        for id_, opening in openings.items():
            if opening.replaces_record:
                accounts.setdefault(id_, Account(cost, self.season.id)).bring_forward(opening, window)
            else:
                for _ in range(opening.spent):
                    accounts.setdefault(id_, Account(cost, self.season.id)).spend(None)

    def _check_starters(self, round_: RoundFacts) -> None:
        bans = self.bans(round_)
        for car in (car for race in round_.races for car in race.cars if car.started):
            ban = bans.get(car.driver)
            if not ban and car.stands_in_for in bans and bans[car.stands_in_for].car_withdrawn:
                ban = bans[car.stands_in_for]
            if ban:
                self.conflicts.append(Conflict(self.season.id, round_.number, car.driver, ban))

    def _spend(self, round_: RoundFacts) -> None:
        rules = self.season.rules
        for spend in (spend for race in round_.races for spend in race.spends):
            if spend.kind is PointKind.DRIVER and rules.driver_points:
                account = self._opened_for_driver(spend.driver)
            elif spend.kind is PointKind.TEAM and rules.team_points and spend.team is not None:
                account = self._opened_for_team(spend.team)
            else:
                continue
            if not account.spend(round_.number):
                self.conflicts.append(Conflict(self.season.id, round_.number, spend.driver, spend))

    def _earn(self, round_: RoundFacts) -> None:
        for score in score_round(self.season, round_):
            if score.points and score.driver is not None and score.driver not in self.careers_over:
                self._opened_for_driver(score.driver).earn(score.points, round_.number)
            if score.won and score.team is not None:
                self._opened_for_team(score.team).earn(1, round_.number)

    def _adjust(self, round_number: int | None) -> None:
        earn_nothing = self.season.guests | self.careers_over.keys()
        for each in self.season.adjustments:
            if each.round == round_number and each.driver is not None and each.driver not in earn_nothing:
                self._opened_for_driver(each.driver).earn(each.points, round_number, Movement.ADJUSTED)

    def _count_casualties(self, round_: RoundFacts) -> None:
        if round_.played:
            self.injured.clear()
        for accident in _accidents(self.season, round_):
            if accident.harm is Harm.CAREER_OVER:
                self.careers_over[accident.driver] = StartBan(BanReason.CAREER_OVER, self.season.id, round_.number)
                self._opened_for_driver(accident.driver).close(round_.number)
            elif accident.session is Session.RACE:
                self.injured[accident.driver] = StartBan(BanReason.INJURED, self.season.id, round_.number)


def can_fund(seasons: Sequence[SeasonFacts], season_id: int, number: int, spends: list[Spend]) -> bool:
    """Whether the spends are funded, over the whole league: a point spent in a later race is not there for this one."""

    def with_spend(round_: RoundFacts) -> RoundFacts:
        return replace(round_, races=[*round_.races, RaceFacts(spends=spends)]) if round_.number == number else round_

    tried = [
        replace(each, rounds=[*map(with_spend, each.rounds)]) if each.id == season_id else each for each in seasons
    ]
    unfunded = _unfunded(tried)
    return not unfunded or unfunded <= _unfunded(seasons)


def _unfunded(seasons: Sequence[SeasonFacts]) -> int:
    return sum(isinstance(conflict.cause, Spend) for conflict in LeagueState(seasons).conflicts)


def _accidents(season: SeasonFacts, round_: RoundFacts) -> list[Accident]:
    """The round's serious accidents, in a season that counts them."""
    if not season.rules.accidents:
        return []
    return [accident for race in round_.races for accident in race.accidents if accident.harm is not Harm.UNHURT]
