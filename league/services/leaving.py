"""A driver leaves the club during a season, and another may take the seat."""

from django.db.models import QuerySet

from league.models import Attendance, Driver, Entry, Round, Seat
from league.names import clean_name
from league.selectors.facts import season_record
from league.selectors.seasons import seasons_in_order
from league.services import entries, field, roster
from league.services.changes import Actor, ChangeLog, change
from rules.championship.terms import Role
from rules.errors import IllegalError
from rules.messages import Message


def leave(entry: Entry, after: int, *, actor: Actor, replacement: str = "") -> None:
    """Round `after` is the driver's last, or with 0 they race no more. Their results and points stay.

    The `replacement` is a name, known or new. Seasons that are already open after this one follow.
    """
    season, driver = entry.season, entry.driver
    replacement = replacement.strip() and clean_name(replacement, "replacement")
    with change(season, actor, _summary(driver, after, replacement)) as log:
        entry.refresh_from_db()
        facts = season_record(season).facts
        if entry.leaves_after is not None:
            raise IllegalError(Message("leaving.already", "{driver} is already leaving.", driver=driver.name))
        if after and facts.round(after) is None:
            raise IllegalError(
                Message("season.no_such_round", "{season} has no round {round}.", season=season.name, round=after),
                "after_round",
            )
        later = season.rounds.exclude(number__in=[each.number for each in facts.through(after)])
        if raced := _raced_in(driver, later):
            raise IllegalError(
                Message(
                    "leaving.raced_later",
                    "{driver} took part in {round}, so cannot have left before it.",
                    driver=driver.name,
                    round=raced.message,
                ),
                "after_round",
            )
        log.update(entry, leaves_after=after)
        _free_seats(log, driver, later)
        heir = _take_seat(log, entry, replacement, after) if replacement else None
        seasons = seasons_in_order(season.league)
        for following in driver.entries.filter(season__in=seasons[seasons.index(season) + 1 :]):
            if not _raced_in(driver, following.season.rounds.all()):
                _free_seats(log, driver, following.season.rounds.all())
                log.delete(following)
                if heir and not following.season.entries.filter(driver=heir).exists():
                    entries.enter(following.season, heir, following.team, actor=actor, role=following.role_term)


def come_back(entry: Entry, *, actor: Actor) -> None:
    """Takes back a leaving. The driver is an alternate if the seat has been filled."""
    with change(entry.season, actor, Message("leaving.back", "{driver} is back", driver=entry.driver.name)) as log:
        entry.refresh_from_db()
        is_filled = entry.team and not entries.has_room(entry.season, entry.team, entry.driver)
        if entry.leaves_after is not None:
            role = Role.ALTERNATE if is_filled and entry.role == Role.REGULAR else entry.role
            log.update(entry, leaves_after=None, role=role)


def _raced_in(driver: Driver, rounds: QuerySet[Round]) -> Round | None:
    """One of these rounds in which the driver has a result, a spent point or an accident."""
    for facts in (driver.results, driver.spends, driver.accidents):
        if found := rounds.filter(pk__in=list(facts.values_list("race__round", flat=True))).order_by("number").last():
            return found
    return None


def _free_seats(log: ChangeLog, driver: Driver, rounds: QuerySet[Round]) -> None:
    log.delete_all(Attendance.objects.filter(round__in=rounds, driver=driver))
    log.delete_all(Seat.objects.filter(round__in=rounds, driver=driver))
    for seat in Seat.objects.filter(round__in=rounds, race__source="", stands_in_for=driver):
        log.update(seat, stands_in_for=None)


def _take_seat(log: ChangeLog, vacated: Entry, name: str, after: int) -> Driver:
    season, team, role = vacated.season, vacated.team, vacated.role_term
    driver = roster.find(Driver, season.league, name)
    held = season.entries.filter(driver=driver).first() if driver else None
    if held is None:
        listed = field.ListedDriver(name, team.name if team else "", role=role)
        entry = field.enter_one(season, listed, actor=log.actor)
    else:
        _check_free_to_move(held)
        entry = entries.enter(season, held.driver, team, actor=log.actor, role=role, ranked=held.ranked)
    return log.update(entry, joins_after=after).driver


def _check_free_to_move(held: Entry) -> None:
    name = held.driver.name
    if held.leaves_after is not None:
        raise IllegalError(Message("leaving.already", "{driver} is already leaving.", driver=name), "replacement")
    if held.role == Role.REGULAR and held.team:
        refusal = Message(
            "leaving.has_a_seat",
            "{driver} already has a seat. Name someone else, or leave this blank and make a transfer.",
            driver=name,
        )
        raise IllegalError(refusal, "replacement")
    if held.role == Role.GUEST and held.driver.results.filter(round__season=held.season).exists():
        refusal = Message(
            "leaving.raced_as_guest",
            "{driver} has raced as a guest, and those races would now score. "
            "If they should, make {driver} an alternate first. If not, give a new driver's name.",
            driver=name,
        )
        raise IllegalError(refusal, "replacement")


def _summary(driver: Driver, after: int, replacement: str) -> Message:
    when = (
        Message("leaving.after_round", "{driver} leaves after round {round}", driver=driver.name, round=after)
        if after
        else Message("leaving.at_once", "{driver} leaves before the first round", driver=driver.name)
    )
    if not replacement:
        return when
    return Message("leaving.replaced", "{leaving}, replaced by {replacement}", leaving=when, replacement=replacement)
