"""Making a notice, and a delivery of it for each way that a league is told."""

from collections.abc import Iterable, Sequence

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from league.models import League
from races.models import Delivery, MailSubscription, NoticeSettings
from rules.messages import Message, to_json

# Each is a member's mail, or None for Discord.
Recipients = Iterable[MailSubscription | None]


def subscribers(league: League) -> QuerySet[MailSubscription]:
    everyone = MailSubscription.objects.filter(membership__league=league, confirmed=True)
    return everyone if settings.EMAIL_URL else everyone.none()


def discord(told: NoticeSettings) -> list[None]:
    return [None] if told.webhook else []


@transaction.atomic
def queue(league: League, key: str, to: Recipients, lines: Sequence[Message], **notice: object) -> None:
    """Makes the notice, unless one with this key has been made."""
    made, is_new = league.notices.get_or_create(
        key=key, defaults={"lines": [to_json(line) for line in lines], **notice}
    )
    if is_new:
        Delivery.objects.bulk_create(Delivery(notice=made, subscription=each) for each in to)
