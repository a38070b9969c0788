"""Keeping online races in step with the league's record, which goes on changing while they last."""

from django.db.models import QuerySet

from league.errors import ConflictError
from league.models import Accident, Change, Driver, Entry, League, Race, Spend
from league.models.races import MACHINES
from league.services.changes import ChangeLog
from league.services.roster import find
from races.live.controls import locked
from races.live.obstacles import obstacle
from races.live.playing import FAULT, write
from races.models import LiveRace, LiveSeat, LiveState
from races.models.live import OPEN_STATES
from races.replays.selectors import saved_race
from rules.engine.saved import dumps
from rules.messages import Message

_KEPT_BY_THE_RACE = (Spend._meta.label_lower, Accident._meta.label_lower)


def follow_record(change: Change, **signal: object) -> None:
    """Runs after the commit: the flag locks a race and then the league, so a change must not do the opposite."""
    if any(model == Driver._meta.label_lower for model, *_ in change.rows):
        _follow_drivers(change.league)
    if _corrects_a_team(change):
        _follow_corrected_team(change)
    for live in LiveRace.objects.filter(season__league=change.league, state__in=OPEN_STATES, race__isnull=False):
        _warn(live)


def refuse_to_lose_race(instance: LiveRace, origin: object, **signal: object) -> None:
    """A table that is being raced is not deleted, since an undo would bring it back without its race."""
    if isinstance(origin, QuerySet) and origin.model is Race and instance.race and instance.is_open:
        raise ConflictError(
            Message(
                "live.being_raced",
                "An online race is open for {race}. Finish or abandon it first.",
                race=instance.race.message,
            )
        )


def refuse_typed_spends_and_rolls(log: ChangeLog, **signal: object) -> None:
    """An open race keeps its own points and accidents, which the flag would add to any that were typed or imported."""
    if log.undoes:  # it brings back what the race began with
        return
    added = (after for model, _, before, after in log.rows if model in _KEPT_BY_THE_RACE and before is None)
    tables = {row["race_id"] for row in added if row["source"] not in MACHINES}
    if not tables:
        return
    for race in Race.objects.filter(round__season__league=log.league, live_races__state__in=OPEN_STATES):
        if race.pk in tables:
            raise ConflictError(
                Message(
                    "live.kept_by_the_race",
                    "{race} is being raced online, so points are spent and accidents are rolled there. "
                    "To enter them here, abandon that race first.",
                    race=race.heading,
                )
            )


def _corrects_a_team(change: Change) -> bool:
    """Whether it corrects a driver's team for the whole season, or undoes that. Its rows may be those of a transfer."""
    while change.undoes:
        change = change.undoes
    summary: Message = change.summary
    return summary.id == "entry.team_corrected"


def _follow_corrected_team(change: Change) -> None:
    for model, pk, _, after in change.rows:
        if model == Entry._meta.label_lower and "team_id" in after:
            LiveSeat.objects.filter(live__season=change.season, driver__entries=pk).update(team=after["team_id"])


def _follow_drivers(league: League) -> None:
    """A seat follows its driver through a new name, a merge, and the undoing of either."""
    drivers = league.drivers.in_bulk()
    seats = LiveSeat.objects.filter(live__season__league=league).select_related("live")
    changed = set()
    for seat in seats.defer("live__saved", "live__shown", "live__debrief"):
        first, _ = seat.live.cars[seat.car]
        # A merge leaves the seat with no driver, and the old name as an alias.
        driver = drivers.get(first) or drivers.get(seat.driver_id) or find(Driver, league, seat.name)
        if driver and (driver.pk, driver.name) != (seat.driver_id, seat.name):
            seat.driver, seat.name = driver, driver.name
            seat.save(update_fields=["driver", "name"])
            changed.add(seat.live_id)
    for live in LiveRace.objects.filter(pk__in=changed, state__in=OPEN_STATES):
        with locked(live):
            if live.is_open:
                write(live, saved=dumps(saved_race(live, live.season)))  # for the commentary to come


def _warn(live: LiveRace) -> None:
    """Pauses a race when it stops counting. One that is resumed all the same keeps the warning, and runs."""
    warning = obstacle(live)
    if warning == live.trouble or (warning is None and live.trouble == FAULT):
        return
    with locked(live):
        warning = obstacle(live)  # another change may have come meanwhile
        if live.is_open and live.trouble is None and warning:
            write(live, state=LiveState.PAUSED, due_at=None, trouble=warning)
        elif live.is_open:
            write(live, trouble=warning)
