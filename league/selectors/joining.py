"""Who may be chosen on the club's link, and who is waiting to join."""

from datetime import timedelta

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.utils import timezone

from league.models import Access, Driver, JoinRequest, League, Player, Round, Season
from league.names import alphabetical, name_key
from league.selectors.facts import SeasonRecord, careers_over, roster, season_records
from league.selectors.fixtures import upcoming
from league.selectors.front_page import seasons_at_hand
from league.selectors.seasons import seasons_in_order
from rules.championship.terms import Role

REQUEST_LIFE = timedelta(days=30)


def open_requests() -> QuerySet[JoinRequest]:
    return JoinRequest.objects.filter(asked_at__gt=timezone.now() - REQUEST_LIFE)


def waiting_requests(league: League) -> QuerySet[JoinRequest]:
    return open_requests().filter(league=league, state=JoinRequest.State.WAITING).order_by("pk")


def next_night(league: League) -> Round | None:
    """The round that Home leads with."""
    records = _at_hand(league)
    fixture = upcoming(records[0], roster(league)) if records else None
    return fixture.round if fixture else None


def season_to_join(league: League) -> Season | None:
    return next((each.season for each in _at_hand(league) if not each.season.closed), None)


def free_names(league: League) -> list[str]:
    """The names to tap: those of today's field that nobody signs in as. It is all that a stranger is shown."""
    names = set()
    for season in (each.season for each in _at_hand(league)):
        entries = season.entries.exclude(role=Role.GUEST).filter(driver__player__user=None, leaves_after=None)
        entries = entries.exclude(driver__player=None, driver__in=list(careers_over(season)))
        names |= {player or driver for player, driver in entries.values_list("driver__player__name", "driver__name")}
    return sorted(names, key=alphabetical)


def driver_named(league: League, name: str) -> Driver | None:
    key = name_key(name)
    return league.drivers.filter(Q(key=key) | Q(aliases__key=key)).first()


def player_named(league: League, name: str) -> Player | None:
    """The player of that name, or else the player of the driver who goes by it."""
    if player := league.players.filter(key=name_key(name)).first():
        return player
    driver = driver_named(league, name)
    return (driver.player or league.players.filter(key=driver.key).first()) if driver else None


def drivers_without_player(league: League) -> QuerySet[Driver]:
    """Those of today's field, guests apart."""
    seasons = [each.season for each in _at_hand(league)]
    roles = (Role.REGULAR, Role.ALTERNATE)
    return league.drivers.filter(player=None, entries__season__in=seasons, entries__role__in=roles).distinct()


def has_joined(league: League, user: User) -> bool:
    """Whether the club's link has nothing more to give this account."""
    return league.players.filter(user=user).exists() and league.memberships.filter(user=user).exists()


def organises(league: League, user: User) -> bool:
    return league.memberships.filter(user=user, role__gte=Access.ORGANISER).exists()


def _at_hand(league: League) -> list[SeasonRecord]:
    return seasons_at_hand(season_records(seasons_in_order(league)))
