"""Deciding which of several equal submissions is the first, and keeping its answer for the others."""

from datetime import timedelta
from time import monotonic, sleep

from django.db import transaction
from django.db.models import Q
from django.http import HttpResponse
from django.utils import timezone

from league.submissions.models import Receipt
from league.submissions.submission import Submission

KEPT_FOR = timedelta(days=7)
ABANDONED_AFTER = timedelta(minutes=1)  # with no answer: its process has died
WAIT_SECONDS = 25.0
_PAUSE_SECONDS = 1.0


def claim(submission: Submission) -> Receipt | None:
    """None for the first to arrive, who must then `keep` or `release`. Any other waits for the first's receipt.

    Raises `TimeoutError` if the first is still at work after `WAIT_SECONDS`.
    """
    deadline = monotonic() + WAIT_SECONDS
    while monotonic() < deadline:
        now = timezone.now()
        defaults = {"browser": submission.browser, "arrived_at": now}
        receipt, is_first = Receipt.objects.get_or_create(digest=submission.digest, defaults=defaults)
        if is_first:
            return None
        if receipt.sealed_answer is not None:
            return receipt
        if now - receipt.arrived_at > ABANDONED_AFTER:
            Receipt.objects.filter(pk=receipt.pk, arrived_at=receipt.arrived_at, sealed_answer=None).delete()
        sleep(0.05)
        if not Receipt.objects.filter(pk=submission.digest).exists():
            sleep(_PAUSE_SECONDS)  # the first was refused, or has restored a backup and is about to answer
    raise TimeoutError


def keep(submission: Submission, response: HttpResponse) -> None:
    """Also forgets this browser's earlier redirects: to vote For, then Against, then go back to For is no repeat.

    A page is remembered for longer, since it may still be open in a tab that is reloaded.
    """
    sealed, is_page = submission.seal(response), bool(response.content)
    earlier = Q(browser=submission.browser, is_page=False, sealed_answer__isnull=False)
    with transaction.atomic():
        Receipt.objects.filter(earlier | Q(arrived_at__lt=timezone.now() - KEPT_FOR)).delete()
        answer = {"sealed_answer": sealed, "is_page": is_page}
        if not Receipt.objects.filter(pk=submission.digest).update(**answer):  # a restore has emptied the table
            Receipt.objects.create(
                pk=submission.digest, browser=submission.browser, arrived_at=timezone.now(), **answer
            )


def release(submission: Submission) -> None:
    """Lets the same submission be tried again."""
    Receipt.objects.filter(pk=submission.digest).delete()
