"""Finding online races, and who may do what in them."""

from collections.abc import Sequence

from django.contrib.auth.models import AnonymousUser, User
from django.db.models import F, Q, QuerySet

from league.access import member_leagues
from league.models import Access, Season
from races.models import LiveRace, LiveSeat, LiveState
from races.models.live import OPEN_STATES

SLOW_CLOCK_SECONDS = 10 * 60

Viewer = User | AnonymousUser
_BULKY = ("saved", "shown", "debrief")


def live_races(season: Season) -> QuerySet[LiveRace]:
    """The season's online races, latest first, without their bulk."""
    return season.live_races.select_related("race__round").defer(*_BULKY).order_by("-pk")


def open_races(season: Season) -> QuerySet[LiveRace]:
    return live_races(season).filter(state__in=OPEN_STATES)


def seats_of(live: LiveRace) -> list[LiveSeat]:
    """The seats by car."""
    return list(live.seats.select_related("driver__player"))


def is_own_seat(user: Viewer | None, seat: LiveSeat) -> bool:
    player = seat.driver.player if seat.driver else None
    return seat.is_person and isinstance(user, User) and user.pk in (seat.user_id, player and player.user_id)


def may_move(user: Viewer | None, access: Access, seat: LiveSeat) -> bool:
    return seat.is_person and (access >= Access.ORGANISER or (access >= Access.PLAYER and is_own_seat(user, seat)))


def may_control(user: Viewer | None, access: Access, live: LiveRace) -> bool:
    """Whether someone may pause or abandon the race: an organiser, or whoever started a practice."""
    started_it = live.race_id is None and isinstance(user, User) and live.opened_by_id == user.pk
    return access >= Access.ORGANISER or (access >= Access.PLAYER and started_it)


def turns_go_out(live: LiveRace, seats: Sequence[LiveSeat]) -> bool:
    """Whether its turns are told as notices: on a slow clock or none, unless it is one person's practice."""
    is_slow = live.seconds_per_move is None or live.seconds_per_move >= SLOW_CLOCK_SECONDS
    return is_slow and (live.race_id is not None or sum(seat.is_person for seat in seats) > 1)


def own_races(user: Viewer) -> list[LiveSeat]:
    """One seat in each race, in any league, that waits for this person or is an open round. Turns come first."""
    if not isinstance(user, User):
        return []
    its_turn = Q(live__state=LiveState.RUNNING, live__awaited=F("car"))
    seats = (
        LiveSeat.objects.filter(its_turn | Q(live__state__in=OPEN_STATES, live__race__isnull=False), is_person=True)
        .filter(Q(user=user) | Q(driver__player__user=user), live__season__league__in=member_leagues(user))
        .select_related("live__season__league", "live__race__round")
        .defer(*(f"live__{name}" for name in _BULKY))
    )
    by_race: dict[int, LiveSeat] = {}
    for seat in sorted(seats, key=lambda seat: not seat.is_awaited):
        by_race.setdefault(seat.live_id, seat)
    return list(by_race.values())
