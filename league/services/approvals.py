"""An organiser's decision on a request to join."""

import re
import unicodedata
from itertools import count

from django.contrib.auth.models import User

from league.access import member_leagues
from league.errors import ConflictError
from league.models import Access, JoinRequest, League, Player
from league.selectors.accounts import find_user, may_found
from league.selectors.facts import careers_over
from league.selectors.joining import driver_named, organises, player_named, season_to_join, waiting_requests
from league.selectors.sheets import race_sheet
from league.services import roster
from league.services.changes import Actor, ChangeLog, change
from league.services.entries import enter
from league.services.leagues import link_player, set_role
from league.services.line_ups import set_attendance
from rules.championship.terms import Role
from rules.errors import IllegalError, RuleError
from rules.messages import Message

DECIDED = Message("joining.decided", "That request has already been decided, or changed.")


def approve(
    asked: JoinRequest, *, actor: Actor, name: str = "", role: Role | None = Role.REGULAR, new_phone: bool = False
) -> Message | None:
    """Makes the asker a member who plays as `name`, or else as they asked. Returns why their answer failed, if it did.

    One who has no driver in the season is entered in `role`, if that is given. A name that has a login needs
    `new_phone`. The membership then moves to the asker's account, so an approval never opens another's account.
    """
    league = asked.league
    with change(league, actor) as log:
        asked = _still_waiting(asked)
        name = name or asked.name
        known = player_named(league, name)
        log.summary = Message("joining.approved", "Let {player} join", player=known.name if known else name)
        former = known.user if known and known.user != asked.user else None
        if known and former:
            _check_may_move(known, former, new_phone)
            log.summary = Message("joining.new_phone", "Let {player} in on a new phone", player=known.name)
            _retire(league, former)
        player = _player(log, known, name)
        user = asked.user or User.objects.create_user(_free_username(player.name))
        if former:
            _move_membership(log, former, user)
        if not league.memberships.filter(user=user).exists():
            set_role(league, user, Access.PLAYER, actor=actor)
        link_player(league, user, player, actor=actor)
        if role and not former:
            _enter(player, role, actor)
        _await_browser(asked, user)
    try:
        record_held_answer(asked, user)
    except RuleError as refusal:
        return refusal.message
    return None


def decline(asked: JoinRequest) -> None:
    with change(asked.league, None):
        JoinRequest.objects.filter(pk=_still_waiting(asked).pk).update(state=JoinRequest.State.DECLINED)


def decline_all(league: League) -> None:
    waiting_requests(league).update(state=JoinRequest.State.DECLINED)


def record_held_answer(asked: JoinRequest, user: User) -> None:
    """Answers for the member's drivers, as of when they answered. A later answer stands."""
    round_ = asked.round
    if round_ is None or asked.answered_at is None:
        return
    with change(round_.season, user):
        own = set(asked.league.drivers.filter(player__user=user))
        cars = [car for car in race_sheet(round_.season, round_.number).everyone if car.driver in own]
        if not cars:
            raise IllegalError(
                Message("joining.no_driver", "{player} has no driver in this season.", player=asked.name)
            )
        later = set(round_.attendances.filter(answered_at__gt=asked.answered_at).values_list("driver", flat=True))
        drivers = [car.driver for car in [car for car in cars if car.may_start] or cars if car.driver.pk not in later]
        set_attendance(round_, dict.fromkeys(drivers, asked.coming), actor=user, at=asked.answered_at)


def _still_waiting(asked: JoinRequest) -> JoinRequest:
    """The request as it stands under the league's lock."""
    if found := waiting_requests(asked.league).filter(pk=asked.pk).first():
        return found
    raise ConflictError(DECIDED)


def _check_may_move(player: Player, former: User, new_phone: bool) -> None:
    if organises(player.league, former):
        said = Message(
            "joining.organisers_name",
            "{player} is an organiser, and signs in with a password. An owner can make a reset link.",
            player=player.name,
        )
        raise IllegalError(said, "name")
    if not new_phone:
        said = Message(
            "joining.name_taken",
            "{player} has already joined. Confirm that this is their new phone, or give another name.",
            player=player.name,
        )
        raise ConflictError(said, "new_phone")


def _retire(league: League, former: User) -> None:
    """Closes an account that has no password and no other league, which frees its username."""
    league.api_tokens.filter(user=former).delete()
    if not (former.has_usable_password() or may_found(former) or member_leagues(former).exclude(pk=league.pk)):
        former.is_active, former.username = False, _free_username(f"{former.username}.old")
        former.save(update_fields=["is_active", "username"])


def _move_membership(log: ChangeLog, former: User, user: User) -> None:
    link_player(log.league, former, None, actor=log.actor)
    for membership in log.league.memberships.filter(user=former):
        if log.league.memberships.filter(user=user).exists():
            log.delete(membership)
        else:
            log.update(membership, user=user)


def _player(log: ChangeLog, known: Player | None, name: str) -> Player:
    """The player, added if need be. A driver of that name whom nobody plays becomes theirs."""
    driver = driver_named(log.league, name)
    player = known or roster.add_player(log.league, driver.name if driver else name, actor=log.actor)
    if driver and driver.player_id is None:
        log.update(driver, player=player)
    return player


def _enter(player: Player, role: Role, actor: Actor) -> None:
    season = season_to_join(player.league)
    if season is None or season.entries.filter(driver__player=player).exists():
        return
    driver = player.drivers.exclude(pk__in=list(careers_over(season))).order_by("pk").last()
    driver = driver or roster.add_driver(player.league, player.name, player=player, actor=actor)
    enter(season, driver, None, actor=actor, role=role)


def _await_browser(asked: JoinRequest, user: User) -> None:
    """Its requests in other leagues are now this account's too, since a browser is signed in to only one."""
    JoinRequest.objects.filter(browser=asked.browser, user=None).update(user=user)
    # Only an account made here is handed to the browser. One that it had before may since have signed it out.
    session_hash = "" if asked.user else user.get_session_auth_hash()
    JoinRequest.objects.filter(pk=asked.pk).update(
        state=JoinRequest.State.APPROVED, user=user, session_hash=session_hash
    )


def _free_username(name: str) -> str:
    stem = re.sub(r"[^\w.@+-]+", "-", unicodedata.normalize("NFKC", name)).strip("-")[:140] or "player"
    candidates = (stem if number == 1 else f"{stem}{number}" for number in count(1))
    return next(each for each in candidates if find_user(each) is None)
