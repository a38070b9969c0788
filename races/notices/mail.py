"""Sending a notice to one member's address."""

import smtplib
from collections.abc import Sequence
from contextlib import suppress

from django.conf import settings
from django.core import mail, signing
from django.urls import reverse
from django.utils.translation import get_language, gettext

from league.wording import words
from races.models import Delivery, MailSubscription
from races.notices.outcomes import SENT, Outcome
from rules.messages import Message

State = Delivery.State
_SIGNER_SALT = "mail subscription"


def link_for(subscription: MailSubscription) -> str:
    """The path at which whoever reads this address confirms it, or stops the mail, without signing in."""
    return reverse("mail-link", args=[signing.dumps([subscription.pk, subscription.address], salt=_SIGNER_SALT)])


def subscription_for(secret: str) -> MailSubscription | None:
    try:
        pk, address = signing.loads(secret, salt=_SIGNER_SALT)
    except signing.BadSignature:
        return None
    return MailSubscription.objects.select_related("membership__league").filter(pk=pk, address=address).first()


def send(subscription: MailSubscription, headline: Message, lines: Sequence[Message], url: str, site: str) -> Outcome:
    own_page = site + link_for(subscription)
    text = "\n".join(map(words, lines)).removesuffix(url).rstrip()
    if subscription.confirmed:
        body = f"{text}\n{url}\n\n" + gettext("To stop these mails: %(url)s") % {"url": own_page}
    else:
        body = f"{text}\n{own_page}"
    subject = " ".join(words(headline).split())
    headers = {
        "List-Unsubscribe": f"<{own_page}>",
        "Auto-Submitted": "auto-generated",
        "Content-Language": get_language() or settings.LANGUAGE_CODE,
    }
    connection = mail.get_connection()
    try:
        connection.open()
    except OSError as error:  # which every SMTP error is
        return _refused(error, State.WAITING)
    try:
        mail.EmailMessage(subject, body, to=[subscription.address], headers=headers, connection=connection).send()
    except smtplib.SMTPRecipientsRefused as error:
        code = next(iter(error.recipients.values()))[0]
        return _refused(smtplib.SMTPResponseException(code, ""), _state_for(code))
    except smtplib.SMTPResponseException as error:
        return _refused(error, _state_for(error.smtp_code))
    except OSError as error:
        return _refused(error, State.UNSURE)
    finally:
        with suppress(OSError):
            connection.close()
    return SENT


def _state_for(code: int) -> Delivery.State:
    return State.WAITING if code < 500 else State.FAILED


def _refused(error: OSError, state: Delivery.State) -> Outcome:
    if isinstance(error, smtplib.SMTPResponseException):
        return Outcome(
            state,
            Message("notices.mail_refused", "The mail server answered with error {status}.", status=error.smtp_code),
        )
    return Outcome(state, Message("notices.mail_silent", "The mail server could not be reached, or did not answer."))
