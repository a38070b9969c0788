"""Leagues and their members."""

import zoneinfo
from functools import cache

from django.contrib.auth.models import User
from django.db import IntegrityError, transaction

from league.models import Access, League, Membership, Player
from league.names import clean_name, clean_slug
from league.services import rows
from league.services.changes import Actor, change
from rules.errors import IllegalError, MalformedError

time_zones = cache(zoneinfo.available_timezones)


def create_league(slug: str, name: str = "", *, actor: Actor, is_public: bool = True, time_zone: str = "UTC") -> League:
    """Whoever makes a league owns it. Call it outside any other change."""
    league = League(
        slug=clean_slug(slug), name=clean_name(name or slug), is_public=is_public, time_zone=_clean_zone(time_zone)
    )
    try:
        with transaction.atomic():
            league.save()
            with change(league, actor, f"Founded {league}") as log:
                log.note(league, None, rows.snapshot(league))
                if actor is not None:
                    log.create(Membership(league=league, user=actor, role=Access.OWNER))
    except IntegrityError:
        raise IllegalError(f"The address “{league.slug}” is taken.", "slug") from None
    return league


def update_league(league: League, *, actor: Actor, name: str, is_public: bool, time_zone: str) -> None:
    with change(league, actor, "Changed the league's settings") as log:
        log.update(league, name=clean_name(name), is_public=is_public, time_zone=_clean_zone(time_zone))


def set_role(league: League, user: User, role: Access, *, actor: Actor) -> None:
    """`Access.VISITOR` takes the member out of the league."""
    summary = f"Removed {user}" if role is Access.VISITOR else f"Gave {user} the {role.label.lower()} role"
    with change(league, actor, summary) as log:
        membership = league.memberships.filter(user=user).first()
        other_owners = league.memberships.filter(role=Access.OWNER).exclude(user=user)
        if membership and membership.role == Access.OWNER != role and not other_owners.exists():
            raise IllegalError("A league needs an owner. Name another one first.", "role")
        if role is Access.VISITOR:
            log.delete_all(league.memberships.filter(user=user))
            link_player(league, user, None, actor=actor)
            league.api_tokens.filter(user=user).delete()
        elif membership:
            log.update(membership, role=role)
        else:
            log.create(Membership(league=league, user=user, role=role))


def link_player(league: League, user: User, player: Player | None, *, actor: Actor) -> None:
    """Says which player a member is, and so whose drivers they vote and answer for."""
    with change(league, actor, f"{user} plays as {player or 'nobody'}") as log:
        if player and league.players.filter(pk=player.pk, user__isnull=False).exclude(user=user).exists():
            raise IllegalError(f"{player} already has a login.", "player")
        log.undoable = False  # like all that concerns members
        for former in league.players.filter(user=user):
            if former != player:
                log.update(former, user=None)
        if player:
            log.update(player, user=user)


def _clean_zone(name: str) -> str:
    if name != "UTC" and name not in time_zones():
        raise MalformedError(f"“{name}” is not a time zone. Use a name such as Europe/Paris.", "time_zone")
    return name
