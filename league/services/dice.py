"""Pit and grid rolls. Each is made once and kept."""

from collections.abc import Mapping
from random import Random, SystemRandom

from django.utils import timezone

from league.errors import ConflictError
from league.models import Driver, Race, Roll, Team
from league.selectors.sheets import sheet_of
from league.services.changes import Actor, ChangeLog, change
from league.services.checks import check_open
from rules.championship.accidents import D20, check_die
from rules.messages import Message

SERVER_DICE = SystemRandom()


def throw(dice: Random = SERVER_DICE, sides: int = D20) -> int:
    # Only `random()` is promised to give a seed the same sequence on every version of Python.
    return int(dice.random() * sides) + 1


def note_roll(
    log: ChangeLog, race: Race, who: Driver | Team, value: int, *, typed: bool, source: Race.Source = Race.Source.TYPED
) -> Roll:
    """Adds a team's next pit roll, or a driver's next grid roll. A bad value's field is `roll_<id>`."""
    check_die(value, f"roll_{who.pk}")
    subject = {"driver" if isinstance(who, Driver) else "team": who}
    number = race.rolls.filter(**subject).count() + 1
    made = {"typed": typed, "rolled_by": log.actor_name, "rolled_at": timezone.now()}
    return log.create(Roll(race=race, number=number, value=value, source=source, **subject, **made))


def type_pit_rolls(race: Race, rolls: Mapping[Team, int], *, actor: Actor) -> None:
    """Takes one die from the table for each of some teams that must roll."""
    summary = Message("history.pit_rolls_typed", "Typed pit rolls for {race}", race=race.message)
    with change(race.round.season, actor, summary) as log:
        check_open(race)
        waiting = _must_roll(race)
        for team, value in rolls.items():
            if team not in waiting:
                raise ConflictError(
                    Message("pits.no_roll_due", "{team} has no pit roll to make.", team=team.name), f"roll_{team.pk}"
                )
            note_roll(log, race, team, value, typed=True)


def roll_pits(race: Race, *, actor: Actor, dice: Random = SERVER_DICE, source: Race.Source = Race.Source.TYPED) -> None:
    """Rolls until every pit is settled."""
    summary = Message("history.pits_rolled", "Rolled for pits in {race}", race=race.message)
    with change(race.round.season, actor, summary) as log:
        check_open(race)
        while waiting := _must_roll(race):
            for team in waiting:
                note_roll(log, race, team, throw(dice), typed=False, source=source)


def clear_pit_rolls(race: Race, *, actor: Actor) -> None:
    summary = Message("history.pit_rolls_cleared", "Took back the pit rolls of {race}", race=race.message)
    with change(race.round.season, actor, summary) as log:
        log.delete_all(race.rolls.exclude(team=None))


def _must_roll(race: Race) -> list[Team]:
    return [pit.team for pit in sheet_of(race)[1].pits if pit.must_roll]
