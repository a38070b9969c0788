"""Merging a duplicate driver, team or player into the real one."""

from typing import TypeVar

from league.models import Attendance, Driver, Entry, Fact, Opening, Player, Result, Roll, Seat, Team
from league.services import rows
from league.services.changes import Actor, ChangeLog, change
from league.services.checks import check_season
from league.services.roster import add_alias
from rules.errors import IllegalError
from rules.messages import Message

N = TypeVar("N", Driver, Team, Player)
# Where both have one of these in the same place, the duplicate's is dropped.
_ONE_PER = {
    (Entry, "driver"): "season_id",
    (Opening, "driver"): "season_id",
    (Opening, "team"): "season_id",
    (Attendance, "driver"): "round_id",
    (Seat, "driver"): "round_id",
    (Roll, "driver"): "race_id",
    (Roll, "team"): "race_id",
}


def merge(duplicate: N, into: N, *, actor: Actor) -> None:
    """All that the duplicate did becomes the other's, and its name lives on as an alias."""
    if duplicate.pk == into.pk or duplicate.league_id != into.league_id:
        raise IllegalError(Message("merge.same_name", "Choose two different names from this league."), "into")
    summary = Message("merge.done", "Merged {duplicate} into {into}", duplicate=duplicate.name, into=into.name)
    with change(into.league, actor, summary) as log:
        duplicate.refresh_from_db()
        into.refresh_from_db()
        if isinstance(duplicate, Driver):
            _check_never_met(duplicate, into)
            if isinstance(into, Driver) and duplicate.player and into.player and duplicate.player != into.player:
                _check_one_login(duplicate.player, into.player)
        if isinstance(duplicate, Player):
            _check_one_login(duplicate, into)
            duplicate.invitations.update(player=into)
        for model, name, _ in rows.dependents(type(duplicate)):
            facts = model.objects.all()
            if place := _ONE_PER.get((model, name)):
                taken = facts.filter(**{name: into}).values(place)
                log.delete_all(facts.filter(**{name: duplicate, f"{place}__in": taken}))
            for fact in facts.filter(**{name: duplicate}):
                log.update(fact, **{name: None if fact == into else into})
        if isinstance(into, Driver):
            _end_standing_in_for_self(log, into)
        inherited = _links_to_inherit(duplicate, into)
        log.delete(duplicate)
        log.update(into, **inherited)
        if not isinstance(into, Player):
            add_alias(into, duplicate.name, actor=actor)
        for season in into.league.seasons.all():
            check_season(season)


def _check_never_met(duplicate: Driver, into: Driver) -> None:
    both = Result.objects.filter(driver=duplicate, round__in=into.results.values("round"))
    if met := both.select_related("round__season").first():
        refusal = Message(
            "merge.drivers_met",
            "{duplicate} and {into} both raced in round {round} of {season}, so they are two drivers.",
            duplicate=duplicate.name,
            into=into.name,
            round=met.round.number,
            season=str(met.round.season),
        )
        raise IllegalError(refusal, "into")


def _end_standing_in_for_self(log: ChangeLog, driver: Driver) -> None:
    for seat in driver.seats.filter(stands_in_for=driver):
        log.update(seat, stands_in_for=None)
    for result in driver.results.filter(stands_in_for=driver):
        log.update(result, stands_in_for=None, own_team=None)


def _check_one_login(duplicate: Player, into: Player) -> None:
    """A player has one login, and which of two should lose its drivers is for an owner to say."""
    if duplicate.user and into.user:
        refusal = Message(
            "merge.two_logins",
            "{duplicate} signs in as {duplicate_login}, and {into} as {into_login}. "
            "If they are one person, an owner must first untie one login from its player, under Members.",
            duplicate=duplicate.name,
            duplicate_login=str(duplicate.user),
            into=into.name,
            into_login=str(into.user),
        )
        raise IllegalError(refusal, "into")


def _links_to_inherit(duplicate: Fact, into: Fact) -> dict[str, object]:
    """Such as a driver's player or a player's login, where only the duplicate has one."""
    links = [name for name, field in rows.columns(type(into)).items() if field.is_relation]
    inherited = {name: getattr(duplicate, name) for name in links if getattr(into, name) is None}
    if inherited.get("replaces_id") == into.pk:
        del inherited["replaces_id"]
    # A member keeps their driver, rather than lose it to a player who has never signed in.
    if isinstance(duplicate, Driver) and isinstance(into, Driver) and _has_login(duplicate) and not _has_login(into):
        inherited["player_id"] = duplicate.player_id
    return inherited


def _has_login(driver: Driver) -> bool:
    return driver.player is not None and driver.player.user_id is not None
