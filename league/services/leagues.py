"""Leagues and their members."""

import zoneinfo
from functools import cache

from django.conf import settings
from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.utils.translation import get_supported_language_variant

from league.models import Access, League, Membership, Player
from league.names import clean_name, clean_slug
from league.services import rows
from league.services.changes import Actor, change
from rules.errors import IllegalError, MalformedError
from rules.messages import Message

time_zones = cache(zoneinfo.available_timezones)


def nearest_language(code: str) -> str:
    """The language for a league that comes in a file. Its own installation may have had one that this one lacks."""
    try:
        return get_supported_language_variant(code.lower())
    except LookupError:
        return settings.LANGUAGE_CODE


def create_league(
    slug: str, name: str = "", *, actor: Actor, is_public: bool = True, time_zone: str = "UTC", language: str = "en-gb"
) -> League:
    """Whoever makes a league owns it. Call it outside any other change."""
    league = League(
        slug=clean_slug(slug),
        name=clean_name(name or slug),
        is_public=is_public,
        time_zone=_clean_zone(time_zone),
        language=language,
    )
    rows.validate(league, ["language"])
    try:
        with transaction.atomic():
            league.save()
            with change(league, actor, Message("league.founded", "Founded {league}", league=league.name)) as log:
                log.note(league, None, rows.snapshot(league))
                if actor is not None:
                    log.create(Membership(league=league, user=actor, role=Access.OWNER))
    except IntegrityError:
        raise IllegalError(
            Message("league.address_taken", "The address “{slug}” is taken.", slug=league.slug), "slug"
        ) from None
    return league


def create_league_by_command(
    slug: str, name: str, *, time_zone: str = "UTC", language: str = "en-gb", private_because: Message | None = None
) -> tuple[League, Message]:
    """A league whose privacy nobody was asked about, with a sentence that says which it is.

    An installation that keeps one league private is taken to want the next one private too.
    """
    if private_because is None and League.objects.filter(is_public=False).exists():
        private_because = Message("league.private_like_others", "This installation has a private league.")
    league = create_league(
        slug, name, actor=None, is_public=private_because is None, time_zone=time_zone, language=language
    )
    if private_because is None:
        return league, Message(
            "league.made_public",
            "The new league {slug} is public: anyone who reaches the site can read it.",
            slug=league.slug,
        )
    return league, Message(
        "league.made_private",
        "{reason} So the new league {slug} is private, until its owner makes it public in its settings.",
        reason=private_because,
        slug=league.slug,
    )


def update_league(
    league: League, *, actor: Actor, name: str, is_public: bool, time_zone: str, language: str = ""
) -> None:
    """Given no language, the league keeps the one that it has."""
    spoken = {"language": language} if language else {}
    with change(league, actor, Message("league.settings_changed", "Changed the league's settings")) as log:
        log.update(league, name=clean_name(name), is_public=is_public, time_zone=_clean_zone(time_zone), **spoken)


def set_role(league: League, user: User, role: Access, *, actor: Actor) -> None:
    """Gives a member a role. `Access.VISITOR` takes the member out of the league."""
    with change(league, actor, _role_given(str(user), role)) as log:
        if role >= Access.ORGANISER and actor:
            check_has_password(user, "role")
        membership = league.memberships.filter(user=user).first()
        other_owners = league.memberships.filter(role=Access.OWNER).exclude(user=user)
        if membership and membership.role == Access.OWNER != role and not other_owners.exists():
            raise IllegalError(Message("member.last_owner", "A league needs an owner. Name another one first."), "role")
        if role is Access.VISITOR:
            log.delete_all(league.memberships.filter(user=user))
            link_player(league, user, None, actor=actor)
            league.api_tokens.filter(user=user).delete()
        elif membership:
            log.update(membership, role=role)
        else:
            log.create(Membership(league=league, user=user, role=role))


def check_has_password(user: User, field: str | None = None) -> None:
    """Refuses more than a player's powers to an account that lives only on a phone."""
    if not user.has_usable_password():
        said = Message(
            "member.needs_password",
            "{user} needs a password for that. They can set one on their account page.",
            user=str(user),
        )
        raise IllegalError(said, field)


def link_player(league: League, user: User, player: Player | None, *, actor: Actor) -> None:
    """Says which player a member is, and so whose drivers they vote and answer for."""
    summary = Message("member.plays_as_nobody", "{user} plays as nobody", user=str(user))
    if player:
        summary = Message("member.plays_as", "{user} plays as {player}", user=str(user), player=player.name)
    with change(league, actor, summary) as log:
        if player and league.players.filter(pk=player.pk, user__isnull=False).exclude(user=user).exists():
            raise IllegalError(
                Message("member.player_taken", "{player} already has a login.", player=player.name), "player"
            )
        log.undoable = False  # like all that concerns members
        for former in league.players.filter(user=user):
            if former != player:
                log.update(former, user=None)
        if player:
            log.update(player, user=user)


def _role_given(user: str, role: Access) -> Message:
    return {
        Access.VISITOR: Message("member.removed", "Removed {user}", user=user),
        Access.PLAYER: Message("member.made_player", "Gave {user} the player role", user=user),
        Access.ORGANISER: Message("member.made_organiser", "Gave {user} the organiser role", user=user),
        Access.OWNER: Message("member.made_owner", "Gave {user} the owner role", user=user),
    }[role]


def _clean_zone(name: str) -> str:
    if name != "UTC" and name not in time_zones():
        raise MalformedError(
            Message(
                "league.unknown_time_zone", "“{name}” is not a time zone. Use a name such as Europe/Paris.", name=name
            ),
            "time_zone",
        )
    return name
