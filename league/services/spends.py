"""Spending Driver Points and Team Points."""

from django.db.models import QuerySet
from django.utils import timezone

from league.errors import ConflictError
from league.models import Driver, Race, Spend, Team
from league.selectors.sheets import TableSheet, sheet_of
from league.selectors.spends import may_take_back, spendable_points
from league.services.changes import Actor, ChangeLog, change
from league.services.checks import check_open, check_starts, not_in_race
from league.services.seats import check_to_run
from rules.championship.accidents import RaceState
from rules.championship.limits import check_spend
from rules.championship.terms import NON_STARTERS, PointKind
from rules.errors import IllegalError
from rules.messages import Message


def spend_point(
    race: Race,
    driver: Driver,
    kind: PointKind,
    *,
    actor: Actor,
    number: int | None = None,
    source: Race.Source = Race.Source.TYPED,
) -> Spend:
    """Spends one of the driver's Driver Points, or gives one of the team's Team Points to the driver's car.

    `number` says which spend of the race this is meant to be, so that a double tap is refused.
    """
    season = race.round.season
    with change(season, actor):
        check_open(race)
        if not race.has_result:
            check_to_run(race)
        spent = race.spends.filter(kind=kind, driver=driver).count()
        if number is not None and number != spent + 1:
            raise ConflictError(
                Message(
                    "spend.overtaken",
                    "The points spent on {driver}'s car have changed since you last saw them: {spent} spent.",
                    driver=driver.name,
                    spent=spent,
                )
            )
        check_spend(kind, spent, season.rules)
        sheet, table = sheet_of(race)
        team = _paying_team(race, table, driver, kind)
        if not spendable_points(sheet, kind)[driver].available:
            raise IllegalError(
                Message(
                    "spend.unfunded",
                    "{holder} has no {point} to spend in this race.",
                    holder=(team or driver).name,
                    point=kind.message,
                )
            )
        return note_spend(race, driver, team, actor=actor, source=source)


def spend_own_point(race: Race, driver: Driver, *, actor: Actor, number: int) -> None:
    """A player's own spend, while the race is under way. Before or after, it is the organiser's to enter."""
    with change(race.round.season, actor) as log:
        check_to_run(race)
        if race.state is not RaceState.UNDER_WAY:
            raise ConflictError(
                Message("spend.not_under_way", "A Driver Point can be spent once the race is under way.")
            )
        log.update(spend_point(race, driver, PointKind.DRIVER, actor=actor, number=number), spent_at=timezone.now())


def take_back_own_point(race: Race, driver: Driver, *, actor: Actor, number: int) -> None:
    with change(race.round.season, actor):
        check_to_run(race)
        spend = race.spends.filter(kind=PointKind.DRIVER, driver=driver, number=number).first()
        if spend and not may_take_back(spend):
            said = Message("spend.too_late", "You can take back your own point for a minute. Ask the organiser now.")
            raise ConflictError(said)
        take_back_point(race, driver, PointKind.DRIVER, actor=actor, number=number)


def note_spend(
    race: Race, driver: Driver, team: Team | None, *, actor: Actor, source: Race.Source = Race.Source.TYPED
) -> Spend:
    """Records a spend known to have happened, funded or not: a Team Point if `team` is given."""
    kind = PointKind.TEAM if team else PointKind.DRIVER
    summary = Message(
        "history.driver_point", "{driver} spent a Driver Point in {race}", driver=driver.name, race=race.message
    )
    if team:
        summary = Message(
            "history.team_point",
            "{team} gave {driver} a Team Point in {race}",
            team=team.name,
            driver=driver.name,
            race=race.message,
        )
    with change(race.round.season, actor, summary) as log:
        number = race.spends.filter(kind=kind, driver=driver).count() + 1
        return log.create(Spend(race=race, kind=kind, driver=driver, team=team, number=number, source=source))


def take_back_point(race: Race, driver: Driver, kind: PointKind, *, actor: Actor, number: int | None = None) -> None:
    """Takes back the latest spend, which must be the `number`th if that is given."""
    summary = Message(
        "history.point_taken_back",
        "Took back a {point} of {driver} in {race}",
        point=kind.message,
        driver=driver.name,
        race=race.message,
    )
    with change(race.round.season, actor, summary) as log:
        spend = race.spends.filter(kind=kind, driver=driver).order_by("number").last()
        if spend is None or number not in (None, spend.number):
            raise ConflictError(
                Message(
                    "spend.not_the_last",
                    "That {point} of {driver} is not the last one spent, or is already back.",
                    point=kind.message,
                    driver=driver.name,
                )
            )
        log.delete(spend)


def take_back_spends(log: ChangeLog, spends: QuerySet[Spend]) -> None:
    """Deletes these spends, and counts each car's other ones from 1 again."""
    cars = set(spends.values_list("race", "kind", "driver"))
    log.delete_all(spends)
    for race, kind, driver in sorted(cars):
        for number, spend in enumerate(Spend.objects.filter(race=race, kind=kind, driver=driver).order_by("number"), 1):
            log.update(spend, number=number)


def _paying_team(race: Race, table: TableSheet, driver: Driver, kind: PointKind) -> Team | None:
    car = check_starts(table, driver)
    if race.results.filter(driver=driver, status__in=NON_STARTERS).exists():
        raise IllegalError(not_in_race(driver), "driver")
    if kind is PointKind.DRIVER:
        return None
    if car.team is None:
        raise IllegalError(
            Message("spend.no_team", "{driver} has no team to give a Team Point.", driver=driver.name), "driver"
        )
    return car.team
