"""Fingerprints of what a form showed, so that a write which rests on something since changed can be refused."""

import hashlib

from django.db.models import Model, QuerySet

from league.models import Race, Round, Seat


def fingerprint(*querysets: QuerySet[Model]) -> str:
    """Empty where there are no rows."""
    rows = [list(each.order_by("pk").values_list()) for each in querysets]
    return hashlib.blake2s(repr(rows).encode(), digest_size=8).hexdigest() if any(rows) else ""


def pits_version(race: Race) -> str:
    return fingerprint(race.rolls.exclude(team=None))


def grid_version(race: Race) -> str:
    return fingerprint(race.seats.exclude(grid=None, qualifying={}), race.rolls.exclude(driver=None))


def restart_version(race: Race) -> str:
    return fingerprint(race.seats.exclude(restart_slots=[]), race.results.all())


def seating_version(round_: Round) -> str:
    return fingerprint(Seat.objects.filter(round=round_, race__table__gt=1))
