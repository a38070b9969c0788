"""The club's link, and what a browser does through it: ask for a name, answer while waiting, and be signed in."""

import secrets

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from league.errors import ConflictError
from league.models import ClubLink, JoinRequest, League, Round
from league.names import clean_name
from league.selectors.accounts import digest_of
from league.selectors.joining import REQUEST_LIFE, has_joined, open_requests, waiting_requests
from league.services.approvals import record_held_answer
from league.services.changes import change
from rules.errors import IllegalError
from rules.messages import Message

MAX_WAITING = 100


def open_club_link(league: League) -> ClubLink:
    """The league's link, made if it has none."""
    return ClubLink.objects.get_or_create(league=league, defaults={"secret": secrets.token_hex(16)})[0]


def withdraw_club_link(league: League) -> None:
    """Members stay, and so do the requests already made."""
    ClubLink.objects.filter(league=league).delete()


def requests_of(browser: str) -> QuerySet[JoinRequest]:
    """One browser's requests to join. `browser` is the secret in its cookie."""
    return open_requests().filter(browser=digest_of(browser))


def ask_to_join(league: League, name: str, *, browser: str, user: User | None) -> JoinRequest:
    """A browser has one request in a league: asking again corrects the name, and keeps any answer."""
    name, digest, now = clean_name(name), digest_of(browser), timezone.now()
    with change(league, None):  # for its lock: a request is no part of the record
        league.join_requests.filter(asked_at__lte=now - REQUEST_LIFE).delete()
        if waiting_requests(league).exclude(browser=digest).count() >= MAX_WAITING:
            raise IllegalError(Message("joining.too_many", "Too many people are waiting to join. Tell the organiser."))
        earlier = league.join_requests.filter(browser=digest).first()
        asked = JoinRequest(league=league, browser=digest, name=name, user=user, code=f"{secrets.randbelow(10_000):04}")
        if earlier:
            asked.round, asked.coming, asked.answered_at = earlier.round, earlier.coming, earlier.answered_at
            earlier.delete()  # so that nobody approves the new name from a page that shows the old one
        asked.save()
    return asked


def hold_answer(asked: JoinRequest, round_: Round, coming: bool | None) -> None:
    """Keeps an answer until the request is approved, or records it if that has just happened."""
    with change(asked.league, None):
        asked.refresh_from_db()
        if asked.state == JoinRequest.State.DECLINED:
            raise ConflictError(Message("joining.was_declined", "This request has been declined."))
        if (asked.round, asked.coming) != (round_, coming):
            asked.round, asked.coming, asked.answered_at = round_, coming, timezone.now()
            asked.save(update_fields=["round", "coming", "answered_at"])
    if asked.state == JoinRequest.State.APPROVED and asked.user:
        record_held_answer(asked, asked.user)


def approved_account(browser: str) -> User | None:
    """The account that an organiser has approved for this browser, unless it has since signed its devices out."""
    for asked in requests_of(browser).filter(state=JoinRequest.State.APPROVED, user__is_active=True):
        if asked.user and constant_time_compare(asked.session_hash, asked.user.get_session_auth_hash()):
            return asked.user
    return None


def settle_requests(browser: str, user: User | None) -> bool:
    """Ends the approved requests of a browser, whose others are now `user`'s. Returns whether any is left.

    One in a league where `user` already plays ends too: approving it would give their account another's name.
    """
    left = False
    for asked in requests_of(browser):
        if asked.state == JoinRequest.State.APPROVED or (user and has_joined(asked.league, user)):
            asked.delete()
            continue
        left = True
        if user and asked.user_id != user.pk:
            JoinRequest.objects.filter(pk=asked.pk, state=asked.state).update(user=user)
    return left
