"""What an account may do beyond any one league, and which one-time links still work."""

import hashlib

from django.contrib.auth.models import AnonymousUser, User
from django.db.models import QuerySet
from django.utils import timezone

from league.access import access_of, member_leagues
from league.models import Access, Founder, League, Link, Player


def has_owner() -> bool:
    """The installation's owner is Django's superuser."""
    return User.objects.filter(is_superuser=True).exists()


def find_user(username: str) -> User | None:
    """In any letter case, since phones capitalise the first letter."""
    matches = User.objects.filter(username__iexact=username)
    return matches.filter(username=username).first() or matches.first()


def may_found(user: User | AnonymousUser) -> bool:
    return isinstance(user, User) and (user.is_superuser or Founder.objects.filter(user=user).exists())


def may_invite(held: Access, role: Access) -> bool:
    return held is Access.OWNER or (held is Access.ORGANISER and role is Access.PLAYER)


def may_reset(issuer: User, user: User) -> bool:
    """A reset link is as good as the account, so it must give its issuer nothing that they lack."""
    if issuer == user:
        return False  # or whoever finds a phone signed in could do without the old password
    if issuer.is_superuser:
        return True
    if user.is_staff or may_found(user):
        return False
    leagues = list(member_leagues(user))
    return bool(leagues) and all(access_of(issuer, league) is Access.OWNER for league in leagues)


def digest_of(secret: str) -> str:
    """A secret is too long to guess, so a plain hash will do."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def open_links() -> QuerySet[Link]:
    return Link.objects.filter(expires_at__gt=timezone.now())


def open_invitations(league: League) -> list[Link]:
    links = open_links().filter(league=league).select_related("issuer", "player", "league").order_by("-pk")
    return [link for link in links if still_stands(link)]


def find_link(secret: str, *purposes: Link.Purpose) -> Link | None:
    link = open_links().filter(digest=digest_of(secret), purpose__in=purposes).first()
    return link if link and still_stands(link) else None


def player_for(link: Link, user: User | AnonymousUser) -> Player | None:
    """The player that an invitation would tie to this account: its own, unless either of them is tied already."""
    if link.league is None or link.player_id is None:
        return None
    if isinstance(user, User) and link.league.players.filter(user=user).exists():
        return None
    return link.league.players.filter(pk=link.player_id, user=None).first()


def is_for(link: Link, user: User | AnonymousUser) -> bool:
    """Whether this account may spend an invitation. Whoever made it, or has no need of it, is only looking."""
    if not isinstance(user, User):
        return True
    if link.league is None:
        return not may_found(user)
    held = access_of(user, link.league)
    if held is Access.OWNER or user.pk == link.issuer_id:
        return False
    return held < link.role or player_for(link, user) is not None


def still_stands(link: Link) -> bool:
    """A link works only while its issuer could issue it again."""
    if link.purpose == Link.Purpose.FIRST_OWNER:
        return not has_owner()
    if link.issuer is None:
        return True
    if link.user:
        return may_reset(link.issuer, link.user)
    if link.league:
        return may_invite(access_of(link.issuer, link.league), Access(link.role))
    return link.issuer.is_superuser
