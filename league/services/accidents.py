"""Accident rolls, in a race or in qualifying."""

from random import Random

from django.utils import timezone

from league.errors import ConflictError
from league.models import Accident, Driver, Race, Result, Seat
from league.models.races import MACHINES
from league.selectors.accidents import is_out_before_restart, restarted_seats
from league.selectors.grids import CRASHED
from league.selectors.sheets import sheet_of
from league.services.aftermath import following_accidents, take_back_accidents
from league.services.changes import Actor, change
from league.services.checks import check_open, check_starts, not_entered, not_in_race
from league.services.dice import SERVER_DICE, throw
from league.services.grids import follow_line_up
from league.services.seats import check_to_run
from rules.championship.accidents import AccidentRules, Harm, rules_out_roll
from rules.championship.terms import NON_STARTERS, Cause, Session, Status
from rules.errors import IllegalError
from rules.messages import Message, Parameter

Rolls = tuple[int | None, int | None]  # the first d20 and the second


def record_accident(
    race: Race,
    driver: Driver,
    session: Session,
    rolls: Rolls | None = None,
    *,
    actor: Actor,
    roll_the_rest: bool = False,
    first_lap: bool | None = None,
    fate: Accident.Fate | None = None,
    replace: bool = False,
    source: Race.Source = Race.Source.TYPED,
    dice: Random = SERVER_DICE,
    rules: AccidentRules | None = None,
) -> Accident:
    """Keeps the `rolls` as given. With none, or with `roll_the_rest`, the server rolls each die that is missing.

    A roll already made stands unless it is `replace`d, and then keeps its lap and its fate unless given others.
    `rules` are those that the race was run under, if the season's may have changed since.
    """
    season = race.round.season
    with change(season, actor) as log:
        check_open(race)
        rules = rules or season.rules.accident_rules
        if rules is None:
            raise IllegalError(Message("accident.rolls_off", "Accident rolls are not used in this season."))
        made = race.accidents.filter(driver=driver, session=session).first()
        if made and not replace:
            said = Message(
                "accident.already_rolled",
                "{driver} has already rolled for this accident: {roll}.",
                driver=driver.name,
                roll=made.first_roll,
            )
            raise ConflictError(said, "first_roll")
        if made is None:
            if not race.has_result:
                check_to_run(race)
            check_may_roll(race, driver, session)
        first, second = _completed(rolls or (None, None), rules, dice if roll_the_rest or not rolls else None)
        harm = rules.harm(first, second)
        if first_lap is None:
            first_lap = made.first_lap if made else is_out_before_restart(race, driver)
        values = {
            "first_roll": first,
            "second_roll": second,
            "harm": harm,
            "fate": (fate or (made and made.fate) or Accident.Fate.RETIRED) if harm is Harm.CAREER_OVER else "",
            "first_lap": first_lap and session is Session.RACE,
            "source": source,
            "typed": source not in MACHINES and rolls == (first, second),
            "rolled_by": log.actor_name,
            "rolled_at": timezone.now(),
        }
        log.summary = log.summary or _summary(race, driver, session, harm, replaced=made is not None)
        with following_accidents(log, race):
            if made:
                log.update(made, **values)
            else:
                made = log.create(Accident(race=race, driver=driver, session=session, **values))
        if session is Session.QUALIFYING:
            follow_line_up(log, race)
    return made


def check_may_roll(race: Race, driver: Driver, session: Session) -> None:
    """Refuses a roll for a car that is not in the race, or that its result or its restart has out for another cause."""
    car: Result | Seat | None
    if race.has_result:
        car = race.results.filter(driver=driver).first()
        if car is None and not race.round.season.entries.filter(driver=driver).exists():
            raise IllegalError(not_entered(driver), "driver")
        if session is Session.RACE and (car is None or car.status in NON_STARTERS):
            raise IllegalError(not_in_race(driver), "driver")
        if session is Session.RACE and car and car.status == Status.FINISHED:
            said = Message(
                "accident.of_a_finisher",
                "{driver} finished this race. Edit the result first, and mark the car as retired.",
                driver=driver.name,
            )
            raise IllegalError(said, "driver")
    else:
        check_starts(sheet_of(race)[1], driver)
        car = restarted_seats(race).get(driver.pk)
    if session is Session.RACE and car and car.cause and rules_out_roll(cause := Cause(car.cause)):
        said = Message(
            "accident.cause_has_no_roll",
            "{driver} is out with the cause “{cause}”, which calls for no roll. Correct the cause first.",
            driver=driver.name,
            cause=cause.message_in(race.round.season.game),
        )
        raise IllegalError(said, "driver")


def set_first_lap(accident: Accident, first_lap: bool, *, actor: Actor) -> None:
    race, driver = accident.race, accident.driver.name
    summary = Message(
        "history.after_lap_one", "{driver}'s accident in {race} was after lap 1", driver=driver, race=race.message
    )
    if first_lap:
        summary = Message(
            "history.on_lap_one", "{driver}'s accident in {race} was on lap 1", driver=driver, race=race.message
        )
    with change(race.round.season, actor, summary) as log, following_accidents(log, race):
        log.update(accident, first_lap=first_lap and accident.session == Session.RACE)


def set_fate(accident: Accident, fate: Accident.Fate, *, actor: Actor) -> None:
    with change(accident.race.round.season, actor, _fate_summary(accident.driver, fate)) as log:
        accident.refresh_from_db(fields=["harm"])
        if accident.harm != Harm.CAREER_OVER:
            raise IllegalError(
                Message(
                    "accident.career_not_over",
                    "This accident did not end {driver}'s career.",
                    driver=accident.driver.name,
                ),
                "fate",
            )
        log.update(accident, fate=fate)


def remove_accident(accident: Accident, *, actor: Actor) -> None:
    race = accident.race
    summary = Message(
        "history.accident_removed",
        "Removed {driver}'s accident in {race}",
        driver=accident.driver.name,
        race=race.message,
    )
    with change(race.round.season, actor, summary) as log:
        race.refresh_from_db(fields=["source"])
        take_back_accidents(log, race.accidents.filter(pk=accident.pk))
        if accident.session == Session.QUALIFYING:
            for seat in race.seats.filter(driver=accident.driver_id, qualifying__void=CRASHED):
                log.update(seat, qualifying={key: value for key, value in seat.qualifying.items() if key != "void"})
            follow_line_up(log, race)


def _summary(race: Race, driver: Driver, session: Session, harm: Harm, *, replaced: bool) -> Message:
    told: dict[str, Parameter] = {"driver": driver.name, "race": race.message, "harm": harm.message}
    if replaced:
        return Message("history.accident_replaced", "Replaced {driver}'s accident roll in {race}: {harm}", **told)
    if session is Session.QUALIFYING:
        return Message(
            "history.qualifying_accident", "Made a qualifying accident roll for {driver} in {race}: {harm}", **told
        )
    return Message("history.accident", "Made a race accident roll for {driver} in {race}: {harm}", **told)


def _fate_summary(driver: Driver, fate: Accident.Fate) -> Message:
    if fate == Accident.Fate.DIED:
        return Message("history.driver_died", "{driver} died", driver=driver.name)
    return Message("history.driver_retired", "{driver} retired", driver=driver.name)


def _completed(rolls: Rolls, rules: AccidentRules, dice: Random | None) -> tuple[int, int | None]:
    """The two dice, with those that are missing thrown if there are `dice` to throw."""
    first, second = rolls
    if first is None:
        if dice is None or second is not None:
            raise IllegalError(Message("accident.needs_first_roll", "A second roll needs a first."), "first_roll")
        first = throw(dice)
    return first, throw(dice) if dice and second is None and rules.is_serious(first) else second
