"""One-time links: the first owner's, invitations and password resets. Issuing one returns its path."""

import secrets
from datetime import timedelta

from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.urls import reverse
from django.utils import timezone

from league.access import access_of
from league.errors import ConflictError
from league.models import Access, Founder, League, Link, Player
from league.selectors.accounts import (
    digest_of,
    has_owner,
    is_for,
    may_invite,
    may_reset,
    open_links,
    player_for,
    still_stands,
)
from league.services.changes import Actor, change
from league.services.leagues import check_has_password, link_player, set_role
from rules.errors import IllegalError
from rules.messages import Message

INVITATION_DAYS = 7
RESET_DAYS = 1
DEVICE_MINUTES = 5
MAX_OPEN_INVITATIONS = 500
_ROUTES = {
    Link.Purpose.FIRST_OWNER: "welcome",
    Link.Purpose.FOUNDER: "join",
    Link.Purpose.INVITATION: "join",
    Link.Purpose.RESET: "reset-password",
    Link.Purpose.DEVICE: "sign-in-device",
}


def first_owner_link() -> str | None:
    """None once the installation has its owner."""
    return None if has_owner() else _issue(Link.Purpose.FIRST_OWNER, timedelta(INVITATION_DAYS))


def invite(
    league: League, role: Access, *, actor: User, player: Player | None = None, days: int = INVITATION_DAYS
) -> str:
    if not may_invite(access_of(actor, league), role):
        raise IllegalError(
            Message("invitation.owners_only", "Only an owner can invite an organiser or an owner."), "role"
        )
    if player and (player.league_id != league.pk or player.user_id):
        raise IllegalError(
            Message("invitation.player_not_free", "Choose one of this league's players who has no login yet."), "player"
        )
    if open_links().filter(league=league).count() >= MAX_OPEN_INVITATIONS:
        raise IllegalError(
            Message(
                "invitation.too_many",
                "A league can have {most} open invitations. Withdraw some first.",
                most=MAX_OPEN_INVITATIONS,
            )
        )
    return _issue(Link.Purpose.INVITATION, timedelta(days), issuer=actor, league=league, role=role, player=player)


def invite_founder(*, actor: User) -> str:
    return _issue(Link.Purpose.FOUNDER, timedelta(INVITATION_DAYS), issuer=actor)


def withdraw_invitation(link: Link, *, actor: User) -> None:
    if link.league and not may_invite(access_of(actor, link.league), Access(link.role)):
        raise IllegalError(Message("invitation.owner_withdraws", "Only an owner can withdraw that invitation."))
    link.delete()


def reset_link(user: User, *, actor: Actor) -> str:
    """A link that sets a new password. It takes the place of any earlier one."""
    if actor == user:
        raise IllegalError(Message("reset.own_account", "Change your own password on your account page."))
    if actor and not may_reset(actor, user):
        raise IllegalError(
            Message(
                "reset.beyond_your_leagues",
                "The account {user} reaches beyond the leagues that you own. "
                "Ask the installation's owner for its link.",
                user=str(user),
            )
        )
    user.resets.all().delete()
    return _issue(Link.Purpose.RESET, timedelta(RESET_DAYS), issuer=actor, user=user)


def device_link(user: User) -> str:
    """A link that signs one more device in to the account. It takes the place of any earlier one."""
    user.resets.filter(purpose=Link.Purpose.DEVICE).delete()
    return _issue(Link.Purpose.DEVICE, timedelta(minutes=DEVICE_MINUTES), user=user)


def use_device_link(link: Link) -> None:
    _spend(link)


def sign_out_other_devices(user: User) -> None:
    """For an account with no password. Sessions end when its stored placeholder changes, as with a new password."""
    set_password(user, None)
    user.api_tokens.all().delete()


def set_founder(user: User, allowed: bool) -> None:
    if allowed:
        check_has_password(user)
        Founder.objects.get_or_create(user=user)
    else:
        Founder.objects.filter(user=user).delete()


def accept(link: Link, user: User) -> None:
    """Gives `user` what the link offers. A new account is saved here, so that a spent link leaves none behind."""
    with transaction.atomic():
        if user.pk and not is_for(link, user):
            raise IllegalError(
                Message("link.not_for_you", "You do not need this link. It still works for someone else.")
            )
        _spend(link)
        if link.purpose == Link.Purpose.FIRST_OWNER:
            user.is_superuser = user.is_staff = True
        if user.pk is None:
            _save_new(user)
        if link.league:
            _join(link.league, user, link)
        elif link.purpose == Link.Purpose.FOUNDER:
            set_founder(user, True)


def set_password(user: User, password: str | None, *, link: Link | None = None) -> None:
    """Ends the account's other sessions, and any reset link still out."""
    user.set_password(password)
    with transaction.atomic():
        if link:
            _spend(link)
        user.save(update_fields=["password"])
        user.resets.all().delete()


def _issue(purpose: Link.Purpose, life: timedelta, **details: object) -> str:
    now, secret = timezone.now(), secrets.token_hex(20)  # no punctuation for a chat app to trim or format
    Link.objects.filter(expires_at__lte=now).delete()
    Link.objects.create(purpose=purpose, digest=digest_of(secret), expires_at=now + life, **details)
    return reverse(_ROUTES[purpose], args=[secret])


def _spend(link: Link) -> None:
    """Of two people who use a link at once, only one deletes its row."""
    # Every start prints a link for the first owner, and one use spends them all.
    same = {"purpose": link.purpose} if link.purpose == Link.Purpose.FIRST_OWNER else {"pk": link.pk}
    deleted, _ = open_links().filter(**same).delete()
    if not deleted or not still_stands(link):
        raise ConflictError(Message("link.spent", "This link has just been used or withdrawn. Ask for a new one."))


def _save_new(user: User) -> None:
    try:
        user.save()
    except IntegrityError:
        raise IllegalError(
            Message("account.username_taken", "That username has just been taken."), "username"
        ) from None


def _join(league: League, user: User, link: Link) -> None:
    """An invitation never lowers a role, and never takes a player from another login."""
    with change(league, user) as log:
        role = max(Access(link.role), access_of(user, league))
        log.summary = _joined(str(user), role)
        set_role(league, user, role, actor=user)
        if player := player_for(link, user):
            link_player(league, user, player, actor=user)


def _joined(user: str, role: Access) -> Message:
    if role is Access.OWNER:
        return Message("member.joined_as_owner", "{user} joined as owner", user=user)
    if role is Access.ORGANISER:
        return Message("member.joined_as_organiser", "{user} joined as organiser", user=user)
    return Message("member.joined_as_player", "{user} joined as player", user=user)
