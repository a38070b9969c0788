"""Keeping online races in step with the league's record, which goes on changing while they last."""

from django.db.models import QuerySet

from league.errors import ConflictError
from league.models import Change, Driver, League, Race
from league.services.roster import find
from races.live.controls import locked
from races.live.obstacles import obstacle
from races.live.playing import FAULT, write
from races.models import LiveRace, LiveSeat, LiveState
from races.models.live import OPEN_STATES
from races.replays.selectors import saved_race
from rules.engine.saved import dumps
from rules.messages import Message


def follow_record(change: Change, **signal: object) -> None:
    """Runs after the commit: the flag locks a race and then the league, so a change must not do the opposite."""
    if any(model == Driver._meta.label_lower for model, *_ in change.rows):
        _follow_drivers(change.league)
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
