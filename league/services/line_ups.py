"""Who is coming, and who takes whose car."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime

from django.utils import timezone

from league.errors import ConflictError
from league.models import Attendance, Driver, Race, Round, Seat, Team
from league.selectors.line_ups import Starter, table_for
from league.selectors.sheets import SheetDriver, race_sheet
from league.services.changes import Actor, ChangeLog, change
from league.services.checks import car_is_out, check_open, may_not_start, not_entered
from league.services.entries import enter
from league.services.grids import follow_line_up
from league.services.seats import fix_line_up, unseat
from rules.championship.ruleset import RuleSet
from rules.championship.terms import Role, Session
from rules.errors import IllegalError
from rules.messages import Message, SettingName


def set_attendance(
    round_: Round, answers: Mapping[Driver, bool | None], *, actor: Actor, at: datetime | None = None
) -> None:
    """Records who is coming: a no gives up the seat, a yes takes a free car or waits for one, and None is maybe.

    `at` is when they answered, if not now. A bad answer's field is `driver_<id>`.
    """
    with working_on_line_up(round_, actor, _said(round_, answers)) as log:
        for driver, coming in answers.items():
            if coming is False and has_begun(round_, driver):
                said = Message(
                    "line_up.under_way",
                    "{driver} has a grid slot or has spent a point. An organiser can change the line-up.",
                    driver=driver.name,
                )
                raise ConflictError(said, f"driver_{driver.pk}")
        _take_answers(log, round_, answers, at)


def set_line_up(round_: Round, answers: Mapping[Driver, bool], *, actor: Actor) -> None:
    """The organiser's word on who races. Anyone can be taken out, and one for whom there is no car is refused."""
    with working_on_line_up(round_, actor, _said(round_, answers)) as log:
        fix_line_up(round_, actor=actor)
        cars = _take_answers(log, round_, answers)
        for driver in (each for each, coming in answers.items() if coming):
            _give_a_car(log, round_, cars[driver])


def add_guest(round_: Round, driver: Driver, *, actor: Actor) -> None:
    """Gives a car to a driver who scores nothing, and who is entered as a guest if need be."""
    season = round_.season
    with change(season, actor, guest_summary(round_, driver.name)):
        entry = season.entries.filter(driver=driver).first()
        if entry is None:
            enter(season, driver, None, actor=actor, role=Role.GUEST)
        elif entry.role != Role.GUEST:
            raise IllegalError(
                Message(
                    "line_up.no_guest", "{driver} is in this season's field, and so is no guest.", driver=driver.name
                ),
                "driver",
            )
        set_line_up(round_, {driver: True}, actor=actor)


def stand_in(round_: Round, absentee: Driver, driver: Driver, *, actor: Actor) -> Seat:
    """Seats a stand-in.

    `driver` takes the car of one who is away or injured, and is entered as an alternate if need be.
    """
    season = round_.season
    with working_on_line_up(round_, actor, stand_in_summary(round_, absentee, driver.name)) as log:
        if driver == absentee:
            raise IllegalError(Message("line_up.own_stand_in", "A driver cannot be their own stand-in."), "driver")
        if not season.entries.filter(driver=driver).exists():
            enter(season, driver, None, actor=actor, role=Role.ALTERNATE)
        fix_line_up(round_, actor=actor)
        cars = cars_of(round_)
        away, own = (
            entered_car(cars, absentee, "absentee", to_start=False),
            entered_car(cars, driver, "driver", to_start=True),
        )
        _check_free_to_stand_in(round_, away)
        check_not_raced(round_, driver, "driver")
        theirs = round_.seats.filter(driver=absentee).first()
        if theirs:
            _give_up(log, theirs, away)
        if ours := round_.seats.filter(driver=driver).first():
            _give_up(log, ours, own)
        race = theirs.race if theirs and not theirs.race.has_result else _table_for(round_, away.team, "absentee")
        note_answer(log, round_, absentee, coming=False)
        note_answer(log, round_, driver, coming=True)
        return log.create(Seat(race=race, round=round_, driver=driver, team=away.team, stands_in_for=absentee))


def _take_answers(
    log: ChangeLog, round_: Round, answers: Mapping[Driver, bool | None], at: datetime | None = None
) -> dict[Driver, SheetDriver]:
    """Notes each answer, and frees the seats of those who say no. Returns everyone's car as it was before."""
    cars = cars_of(round_)
    for driver, coming in answers.items():
        car = entered_car(cars, driver, f"driver_{driver.pk}", to_start=coming is not False)
        note_answer(log, round_, driver, coming, at)
        if coming is False:
            check_not_raced(round_, driver, f"driver_{driver.pk}")
            for seat in round_.seats.filter(driver=driver):
                _give_up(log, seat, car)
    return cars


def _give_a_car(log: ChangeLog, round_: Round, car: SheetDriver) -> None:
    """Seats a driver who is at no table that is still to finish, unless they have raced."""
    driver, field = car.driver, f"driver_{car.driver.pk}"
    if round_.seats.filter(driver=driver, race__source="").exists() or round_.results.filter(driver=driver).exists():
        return
    if reason := car_is_lent(round_, driver):
        raise IllegalError(reason, field)
    log.delete_all(round_.seats.filter(driver=driver))
    log.create(Seat(race=_table_for(round_, car.team, field), round=round_, driver=driver, team=car.team))


def _table_for(round_: Round, team: Team | None, field: str) -> Race:
    races, rules = {race.table: race for race in round_.races.filter(source="")}, round_.season.rules
    seats = list(round_.seats.all())
    tables = {
        table: [Starter(seat.driver_id, seat.team_id, grid=seat.grid) for seat in seats if seat.race_id == race.pk]
        for table, race in races.items()
    }
    table = table_for(team.pk if team else None, tables, rules)
    if table is None:
        assert team, "a car of no team always has room"
        raise IllegalError(no_car_left(team, rules), field)
    return races[table]


def has_begun(round_: Round, driver: Driver) -> bool:
    """Whether a no would wipe out a time trial, a roll or a spend, which is the organiser's to decide."""
    on_the_grid = round_.seats.filter(driver=driver).exclude(grid=None, qualifying={})
    facts = (each.filter(race__round=round_) for each in (driver.spends, driver.accidents))
    return any(each.exists() for each in (on_the_grid, *facts))


@contextmanager
def working_on_line_up(round_: Round, actor: Actor, summary: Message) -> Iterator[ChangeLog]:
    """Afterwards, each table that gained or lost a car has its grid worked out again, or goes if it is empty."""
    with change(round_.season, actor, summary) as log:
        check_open(round_.races.get(table=1))
        if not round_.races.filter(source="").exists():
            raise ConflictError(
                Message(
                    "line_up.round_run", "Round {round} has been run. Correct its result instead.", round=round_.number
                )
            )
        before = set(round_.seats.values_list("race", "driver"))
        yield log
        if round_.seats.exists():
            fix_line_up(round_, actor=actor)
        touched = {race for race, _ in before ^ set(round_.seats.values_list("race", "driver"))}
        for race in round_.races.filter(pk__in=touched, source=""):
            if race.table > 1 and not (race.seats.exists() or race.accidents.exists()):
                log.delete(race)
            else:
                follow_line_up(log, race)


def _said(round_: Round, answers: Mapping[Driver, bool | None]) -> Message:
    if len(answers) != 1:
        return Message("history.line_up", "Set who is coming to round {round}", round=round_.number)
    [(driver, coming)] = answers.items()
    if coming is None:
        return Message("history.maybe", "{driver} may come to round {round}", driver=driver.name, round=round_.number)
    if coming:
        return Message("history.coming", "{driver} is coming to round {round}", driver=driver.name, round=round_.number)
    return Message(
        "history.not_coming", "{driver} is not coming to round {round}", driver=driver.name, round=round_.number
    )


def guest_summary(round_: Round, guest: str) -> Message:
    return Message("history.guest", "{driver} is a guest in round {round}", driver=guest, round=round_.number)


def stand_in_summary(round_: Round, absentee: Driver, driver: str) -> Message:
    return Message(
        "history.stand_in",
        "{driver} stands in for {absentee} in round {round}",
        driver=driver,
        absentee=absentee.name,
        round=round_.number,
    )


def cars_of(round_: Round) -> dict[Driver, SheetDriver]:
    return {car.driver: car for car in race_sheet(round_.season, round_.number).everyone}


def entered_car(cars: Mapping[Driver, SheetDriver], driver: Driver, field: str, *, to_start: bool) -> SheetDriver:
    if driver not in cars:
        raise IllegalError(not_entered(driver), field)
    if to_start and (reason := cars[driver].reason):
        raise IllegalError(may_not_start(driver, reason), field)
    return cars[driver]


def note_answer(log: ChangeLog, round_: Round, driver: Driver, coming: bool | None, at: datetime | None = None) -> None:
    """An answer that is repeated keeps its time, and so its turn on a waiting list."""
    answer, at = round_.attendances.filter(driver=driver).first(), at or timezone.now()
    if answer is None:
        log.create(Attendance(round=round_, driver=driver, coming=coming, answered_at=at))
    elif answer.coming is not coming:
        log.update(answer, coming=coming, answered_at=at)


def _give_up(log: ChangeLog, seat: Seat, car: SheetDriver) -> None:
    if not (car.ban and car.ban.car_withdrawn):
        unseat(log, seat)


def check_not_raced(round_: Round, driver: Driver, field: str) -> None:
    if round_.results.filter(driver=driver).exists():
        raise ConflictError(
            Message(
                "line_up.already_raced",
                "{driver} has already raced in round {round}.",
                driver=driver.name,
                round=round_.number,
            ),
            field,
        )
    if driver.accidents.filter(race__round=round_, session=Session.RACE).exists():
        said = Message(
            "line_up.crashed", "{driver} has an accident roll in this round. Take it back first.", driver=driver.name
        )
        raise ConflictError(said, field)


def _check_free_to_stand_in(round_: Round, away: SheetDriver) -> None:
    if away.ban and away.reason and away.ban.car_withdrawn:
        raise IllegalError(car_is_out(away.driver, away.reason), "absentee")
    check_not_raced(round_, away.driver, "absentee")
    if away.stands_in_for:
        raise IllegalError(
            Message(
                "line_up.only_standing_in",
                "{driver} is only standing in for {absentee}.",
                driver=away.driver.name,
                absentee=away.stands_in_for.name,
            ),
            "absentee",
        )
    if reason := car_is_lent(round_, away.driver):
        raise ConflictError(reason, "absentee")


def car_is_lent(round_: Round, driver: Driver) -> Message | None:
    seat = round_.seats.filter(stands_in_for=driver).first()
    if seat is None:
        return None
    return Message(
        "line_up.car_lent", "{driver} already stands in for {absentee}.", driver=seat.driver.name, absentee=driver.name
    )


def no_car_left(team: Team, rules: RuleSet) -> Message:
    return Message(
        "line_up.no_car_left",
        "{team} has no car left: {setting} is {most}.",
        team=team.name,
        setting=SettingName("cars_per_team"),
        most=rules.cars_per_team,
    )
