"""Pausing, abandoning, and handing a car to a bot or taking it back. Each is safe to ask for twice."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.utils import timezone
from django.utils.translation import gettext

from league.errors import ConflictError
from league.models import Access
from races.live.clocks import deadline, race_transaction
from races.live.delivery import wake_worker
from races.live.kept_races import borrowed
from races.live.obstacles import obstacle
from races.live.playing import write
from races.live.selectors import may_control, may_move
from races.models import LiveRace, LiveSeat, LiveState
from races.models.live import TO_THE_FLAG
from rules.championship.terms import Term
from rules.messages import Message


class Wheel(Term):
    """Who is to drive a person's car."""

    PERSON = "person", Message("wheel.person", "Take the wheel back")
    BOT_FOR_A_LAP = "bot_for_a_lap", Message("wheel.bot_for_a_lap", "Hand over for this lap")
    BOT_TO_THE_FLAG = "bot_to_the_flag", Message("wheel.bot_to_the_flag", "Hand over to the flag")


def set_state(live: LiveRace, state: LiveState, *, actor: User, access: Access) -> None:
    """Pauses, resumes or abandons the race. A resumed race gives whoever it waits for a whole clock."""
    if not may_control(actor, access, live):
        raise PermissionDenied(gettext("Only an organiser, or whoever started a practice, can do that."))
    with locked(live):
        if live.state == state:
            return
        _check_open(live)
        due_at = None
        if state == LiveState.RUNNING:
            due_at = timezone.now() if live.awaited is None else deadline(live)
            wake_worker()
        write(live, state=state, due_at=due_at, trouble=None if state == LiveState.ABANDONED else obstacle(live))


def give_wheel(live: LiveRace, seat: LiveSeat, wheel: Wheel, *, actor: User, access: Access) -> None:
    if not may_move(actor, access, seat):
        raise PermissionDenied(gettext("That is not your car."))
    until = None if wheel is Wheel.PERSON else TO_THE_FLAG
    if wheel is Wheel.BOT_FOR_A_LAP:
        with borrowed(live) as kept:
            until = kept.view.lap_of(seat.car) + 1
    with locked(live):
        _check_open(live)
        live.seats.filter(pk=seat.pk).update(bot_until_lap=until, clocks_missed=0)
        if until and live.awaited == seat.car:
            write(live, awaited=None, due_at=timezone.now())
            wake_worker()
        else:
            write(live)


@contextmanager
def locked(live: LiveRace) -> Iterator[None]:
    """Reads the race again, and keeps other writers out."""
    with race_transaction():
        live.refresh_from_db(from_queryset=LiveRace.objects.select_for_update(no_key=True))
        yield


def _check_open(live: LiveRace) -> None:
    if not live.is_open:
        raise ConflictError(Message("race.over", "The race is over."))
