"""Accident rolls, in a race or in qualifying."""

from random import Random

from django.utils import timezone

from league.errors import ConflictError
from league.models import Accident, Driver, Race
from league.services.changes import Actor, change
from league.services.checks import check_open
from league.services.dice import SERVER_DICE, throw
from rules.championship.accidents import AccidentRules, Harm
from rules.championship.terms import Session
from rules.errors import IllegalError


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
    with change(season, actor, "") as log:
        check_open(race)
        rules = season.rules.accident_rules
        if rules is None:
            raise IllegalError("Accident rolls are not used in this season.")
        if not season.entries.filter(driver=driver).exists():
            raise IllegalError(f"{driver} is not entered in {season}.", "driver")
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
            raise ConflictError(f"{driver} has already rolled for this accident: {made.first_roll}.", "first_roll")
        what = f"{session.value} accident roll for {driver} in {str(race).lower()}: {harm.label.lower()}"
        log.summary = log.summary or f"{'Replaced the' if made else 'Made a'} {what}"
        if made:
            return log.update(made, **values)
        return log.create(Accident(race=race, driver=driver, session=session, **values))


def set_fate(accident: Accident, fate: Accident.Fate, *, actor: Actor) -> None:
    with change(accident.race.round.season, actor, f"{accident.driver} {fate.value}") as log:
        accident.refresh_from_db(fields=["harm"])
        if accident.harm != Harm.CAREER_OVER:
            raise IllegalError(f"This accident did not end {accident.driver}'s career.", "fate")
        log.update(accident, fate=fate)


def remove_accident(accident: Accident, *, actor: Actor) -> None:
    race = accident.race
    with change(race.round.season, actor, f"Removed {accident.driver}'s accident in {str(race).lower()}") as log:
        log.delete(accident)


def _roll(rules: AccidentRules, dice: Random) -> tuple[int, int | None]:
    first = throw(dice)
    return first, throw(dice) if rules.is_serious(first) else None
