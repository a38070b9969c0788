"""Choosing how to be told, and sending again what did not arrive."""

import uuid
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from league.models import League, Membership
from races.models import Delivery, MailSubscription, Notice, NoticeSettings
from races.notices.discord import read_webhook
from races.notices.news import catch_up, tell_results
from races.notices.outbox import queue
from rules.errors import IllegalError
from rules.messages import Message

CONFIRMATIONS_A_DAY = 3
SHOWN_FOR = timedelta(days=14)
State = Delivery.State


@transaction.atomic
def set_webhook(league: League, address: str, *, site: str) -> None:
    """Keeps the webhook, and greets it so that the organiser sees that it works."""
    webhook, told = read_webhook(address), _settings(league, site)
    if (webhook, False) != (told.webhook, told.webhook_is_dead):
        NoticeSettings.objects.filter(pk=told.pk).update(
            webhook=webhook, webhook_is_dead=False, throttled_until=None, site=site
        )
        line = Message("notices.greeting", "Nights, reminders and results will be posted here.")
        _greet(league, f"webhook {uuid.uuid4().hex}", None, line)
        catch_up(league, None)


@transaction.atomic
def remove_webhook(league: League) -> None:
    NoticeSettings.objects.filter(league=league).update(webhook="", webhook_is_dead=False)
    deliveries_of(league).filter(subscription=None).exclude(state=State.SENT).delete()


@transaction.atomic
def subscribe(membership: Membership, address: str, *, site: str) -> None:
    """Asks the address to confirm. Nothing else goes to it until it has, since anyone can type any address."""
    if not settings.EMAIL_URL:
        raise IllegalError(Message("notices.no_mail", "This installation sends no mail."))
    league = membership.league
    _settings(league, site)
    if MailSubscription.objects.filter(membership=membership, address=address, confirmed=True).exists():
        return
    prefix = f"confirm {membership.user_id} "
    if (
        league.notices.filter(key__startswith=prefix, created_at__gt=timezone.now() - timedelta(days=1)).count()
        >= CONFIRMATIONS_A_DAY
    ):
        raise IllegalError(
            Message(
                "notices.too_many_confirmations", "That is enough confirmation mails for one day. Try again tomorrow."
            ),
            "address",
        )
    unsubscribe(membership)
    line = Message(
        "notices.confirm",
        "Someone asked for this league's nights and results to be mailed here. If it was you, confirm it:",
    )
    _greet(
        league, prefix + uuid.uuid4().hex, MailSubscription.objects.create(membership=membership, address=address), line
    )


@transaction.atomic
def confirm(subscription: MailSubscription) -> None:
    if MailSubscription.objects.filter(pk=subscription.pk, confirmed=False).update(confirmed=True):
        catch_up(subscription.membership.league, subscription)


def unsubscribe(membership: Membership) -> None:
    MailSubscription.objects.filter(membership=membership).delete()


def send_again(delivery: Delivery) -> None:
    failed = Delivery.objects.filter(pk=delivery.pk, state__in=(State.FAILED, State.UNSURE))
    failed.update(state=State.WAITING, attempts=0, due_at=timezone.now(), trouble=None)


def deliveries_of(league: League) -> QuerySet[Delivery]:
    """The league's deliveries, latest first."""
    deliveries = Delivery.objects.filter(notice__league=league).order_by("-pk")
    return deliveries.select_related("notice", "subscription__membership__user")


def troubled(league: League) -> QuerySet[Delivery]:
    """The recent deliveries that an organiser should know have not arrived."""
    recent = deliveries_of(league).filter(notice__created_at__gt=timezone.now() - SHOWN_FOR)
    return recent.filter(state__in=(State.FAILED, State.UNSURE))


def _settings(league: League, site: str) -> NoticeSettings:
    told, is_new = NoticeSettings.objects.get_or_create(league=league, defaults={"site": site})
    if is_new:
        tell_results(told, to=[])  # the results so far are no news, though a correction to one will be
    return told


def _greet(league: League, key: str, to: MailSubscription | None, line: Message) -> None:
    headline = Message("notices.from_league", "{league} on Pitwall", league=league.name)
    queue(
        league,
        key,
        [to],
        [line],
        topic=Notice.Topic.GREETING,
        headline=headline,
        path=reverse("league", args=[league.slug]),
    )
