"""Facts that rest on another which is gone. The services leave none, and an undo that would is refused."""

from collections.abc import Iterator

from django.db.models import Count, Exists, F, Max, OuterRef, Q, QuerySet

from league.models import Accident, Entry, League, Race, Result, Seat, Spend
from rules.championship.accidents import Harm, RaceEffect, rules_out_roll
from rules.championship.terms import NON_STARTERS, Cause, Role, Session, Status

_SAME_CAR = {"race": OuterRef("race"), "driver": OuterRef("driver")}
_SAME_DRIVER = {"round": OuterRef("race__round"), "driver": OuterRef("driver")}


def loose_ends(league: League) -> set[tuple[str, int]]:
    """Each as what is amiss, and the id of the row that it is amiss with."""
    races = Race.objects.filter(round__season__league=league)
    spends = Spend.objects.filter(race__in=races)
    crashes = Accident.objects.filter(race__in=races, session=Session.RACE)
    started = Result.objects.filter(**_SAME_CAR).exclude(status__in=NON_STARTERS)
    careers = Accident.objects.filter(driver=OuterRef("replaces"), harm=Harm.CAREER_OVER)
    found = {
        "successor of a driver who races on": league.drivers.exclude(replaces=None).exclude(Exists(careers)),
        "spend by a non-starter": spends.exclude(race__source="").exclude(Exists(started)),
        "spend outside the line-up": _outside_line_up(spends),
        "crash of a car that is not out": crashes.exclude(race__source="").exclude(Exists(_out_by_a_crash(started))),
        "crash outside the line-up": _outside_line_up(crashes),
        "seat at another table than the result": _raced_elsewhere(races),
        "gap in the places": _with_gaps(races.filter(source=Race.Source.TYPED)),
    }
    ends = {(what, pk) for what, rows in found.items() for pk in rows.values_list("pk", flat=True)}
    return ends | {("restart without an accident", pk) for pk in _restarted_for_nothing(races)}


def _out_by_a_crash(started: QuerySet[Result]) -> QuerySet[Result]:
    return started.exclude(status=Status.FINISHED).exclude(cause__in=list(filter(rules_out_roll, Cause)))


def _outside_line_up(facts: QuerySet[Spend] | QuerySet[Accident]) -> QuerySet[Spend] | QuerySet[Accident]:
    """Of races yet to finish: the driver is at another table, or has no seat and is no regular."""
    seats = Seat.objects.filter(**_SAME_DRIVER)
    regular = Entry.objects.filter(season=OuterRef("race__round__season"), driver=OuterRef("driver"), role=Role.REGULAR)
    elsewhere = Exists(seats.exclude(race=OuterRef("race"))) | Exists(Result.objects.filter(**_SAME_DRIVER))
    return facts.filter(elsewhere | ~(Exists(seats) | Exists(regular)), race__source="")


def _raced_elsewhere(races: QuerySet[Race]) -> QuerySet[Seat]:
    results = Result.objects.filter(round=OuterRef("round"), driver=OuterRef("driver")).exclude(race=OuterRef("race"))
    return Seat.objects.filter(Exists(results), race__in=races)


def _with_gaps(races: QuerySet[Race]) -> QuerySet[Race]:
    may_hold_a_place = Q(results__place__isnull=False) | Q(results__status=Status.UNPLACED)
    counted = races.annotate(last=Max("results__place"), cars=Count("results", filter=may_hold_a_place))
    return counted.filter(last__gt=F("cars"))


def _restarted_for_nothing(races: QuerySet[Race]) -> Iterator[int]:
    restarted = Seat.objects.filter(race__in=races).exclude(restart_slots=[], out_order=None)
    for race in races.filter(pk__in=restarted.values("race")).prefetch_related("accidents", "seats"):
        if restarts_without_cause(race):
            yield race.pk


def restarts_without_cause(race: Race) -> list[int]:
    """The new grids, counted from 1, that leave out no car which had a serious accident on lap 1."""
    seats, crashed = list(race.seats.all()), race.drivers_who_caused(RaceEffect.RESTARTED)
    caused = {seat.out_before_restart for seat in seats if seat.driver_id in crashed}
    grids = max((seat.out_before_restart or len(seat.restart_slots) for seat in seats), default=0)
    return [number for number in range(1, grids + 1) if number not in caused]
