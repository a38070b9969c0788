"""The workers' round: looking for news, and delivering what is due."""

import logging
import time
from datetime import timedelta

from django.conf import settings
from django.db.models import F
from django.utils import timezone, translation

from races.models import Delivery, Notice, NoticeSettings
from races.notices import discord, mail
from races.notices.news import look_for_news, site_of
from races.notices.outcomes import Outcome
from rules.messages import Message, from_json

MOST_ATTEMPTS = 8  # a minute apart at first, and twice as long each time
KEEP_FOR = timedelta(days=120)
_SECONDS_A_ROUND = 40
_LOST_AFTER = timedelta(minutes=5)
State = Delivery.State

logger = logging.getLogger(__name__)


def send_notices() -> None:
    """Safe for any number of workers at once. A league with no webhook and no subscriber costs nothing."""
    for told in NoticeSettings.objects.select_related("league"):
        try:
            look_for_news(told)
        except Exception:
            logger.exception("No news could be worked out for %s", told.league.slug)
    deliver_due()
    Delivery.objects.filter(notice__created_at__lt=timezone.now() - KEEP_FOR).delete()
    Notice.objects.filter(round=None, created_at__lt=timezone.now() - KEEP_FOR).delete()


def deliver_due() -> None:
    lost = Message("notices.interrupted", "The worker stopped while sending it, so it may or may not have arrived.")
    Delivery.objects.filter(state=State.SENDING, due_at__lt=timezone.now() - _LOST_AFTER).update(
        state=State.UNSURE, trouble=lost
    )
    until = time.monotonic() + _SECONDS_A_ROUND
    held_up: set[int | None] = set()  # webhooks by league, and None for the mail server
    waiting = Delivery.objects.filter(state=State.WAITING).select_related("notice", "subscription").order_by("pk")
    for delivery in list(waiting):
        channel = None if delivery.subscription else delivery.notice.league_id
        if channel in held_up or time.monotonic() > until:
            continue
        # A channel's posts keep their order, so that a correction never comes before its result.
        if delivery.due_at > timezone.now():
            held_up |= {channel} - {None}
        elif not _deliver(delivery):
            held_up.add(channel)


def _deliver(delivery: Delivery) -> bool:
    """Makes one attempt, and says whether the channel can take another delivery now."""
    told = NoticeSettings.objects.select_related("league").get(league=delivery.notice.league_id)
    now = timezone.now()
    if not delivery.subscription and told.throttled_until and told.throttled_until > now:
        return False
    claim = Delivery.objects.filter(pk=delivery.pk, state=State.WAITING, attempts=delivery.attempts)
    if not claim.update(state=State.SENDING, attempts=F("attempts") + 1, due_at=now):
        return False
    with translation.override(told.league.language):
        outcome = _attempt(delivery, told)
    is_last = outcome.state == State.WAITING and delivery.attempts + 1 >= MOST_ATTEMPTS
    wait = timedelta(seconds=outcome.pause) if outcome.pause else timedelta(minutes=2**delivery.attempts)
    Delivery.objects.filter(pk=delivery.pk).update(
        state=State.FAILED if is_last else outcome.state, trouble=outcome.trouble, due_at=timezone.now() + wait
    )
    if outcome.pause or outcome.is_dead:
        NoticeSettings.objects.filter(pk=told.pk, webhook=told.webhook).update(
            throttled_until=timezone.now() + timedelta(seconds=outcome.pause), webhook_is_dead=outcome.is_dead
        )
    return outcome.state in (State.SENT, State.FAILED)


def _attempt(delivery: Delivery, told: NoticeSettings) -> Outcome:
    notice, site = delivery.notice, site_of(told)
    lines, url = [from_json(line) for line in notice.lines], site + notice.path
    if delivery.subscription and settings.EMAIL_URL:
        return mail.send(delivery.subscription, notice.headline, lines, url, site)
    if delivery.subscription:
        return Outcome(State.FAILED, Message("notices.no_mail", "This installation sends no mail."))
    if not told.webhook or told.webhook_is_dead:
        return Outcome(State.FAILED, Message("notices.no_webhook", "There is no working webhook."))
    return discord.post(told.webhook, discord.content(notice.headline, lines, url))
