"""Accident rolls, in a race or in qualifying."""

from random import Random

from django.utils import timezone

from league.errors import ConflictError
from league.models import Accident, Driver, Race
from league.services.changes import Actor, change
from league.services.checks import check_open, not_entered
from league.services.dice import SERVER_DICE, throw
from rules.championship.accidents import AccidentRules, Harm
from rules.championship.terms import Session
from rules.errors import IllegalError
from rules.messages import Message, Parameter


def record_accident(
    race: Race,
    driver: Driver,
    session: Session,
    rolls: tuple[int, int | None] | None = None,
    *,
    actor: Actor,
    first_lap: bool = False,
    fate: Accident.Fate = Accident.Fate.RETIRED,
    replace: bool = False,
    typed: bool = True,
    dice: Random = SERVER_DICE,
) -> Accident:
    """Keeps the two `rolls` as given, or has the server roll. A roll already made stands, unless `replace`d."""
    season = race.round.season
    with change(season, actor) as log:
        check_open(race)
        rules = season.rules.accident_rules
        if rules is None:
            raise IllegalError(Message("accident.rolls_off", "Accident rolls are not used in this season."))
        if not season.entries.filter(driver=driver).exists():
            raise IllegalError(not_entered(driver), "driver")
        first, second = rolls or _roll(rules, dice)
        harm = rules.harm(first, second)
        values = {
            "first_roll": first,
            "second_roll": second,
            "harm": harm,
            "fate": fate if harm is Harm.CAREER_OVER else "",
            "first_lap": first_lap and session is Session.RACE,
            "typed": typed and rolls is not None,
            "rolled_by": log.actor_name,
            "rolled_at": timezone.now(),
        }
        made = race.accidents.filter(driver=driver, session=session).first()
        if made and not replace:
            raise ConflictError(
                Message(
                    "accident.already_rolled",
                    "{driver} has already rolled for this accident: {roll}.",
                    driver=driver.name,
                    roll=made.first_roll,
                ),
                "first_roll",
            )
        log.summary = log.summary or _summary(race, driver, session, harm, replaced=made is not None)
        if made:
            return log.update(made, **values)
        return log.create(Accident(race=race, driver=driver, session=session, **values))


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
        log.delete(accident)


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


def _roll(rules: AccidentRules, dice: Random) -> tuple[int, int | None]:
    first = throw(dice)
    return first, throw(dice) if rules.is_serious(first) else None
