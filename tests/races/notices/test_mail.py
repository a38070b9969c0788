"""Subscribing by mail, and delivering it."""

import pytest
from django.test import Client

from league.models import Access
from league.services import calendar
from races.models import Delivery, MailSubscription
from races.notices import services
from tests.races.notices.conftest import SITE, WEBHOOK, in_days, later, own_link, states, subscribed
from tests.support.forms import press
from tests.support.messages import refused


def test_a_member_confirms_their_address_gets_the_result_once_and_can_stop_from_the_mail(club, mailbox):
    subscribed(club, mailbox)
    club.run(1, "Ada Bo")
    later()
    later()
    (mail,) = mailbox.mails
    assert (mail["To"], mail["Subject"], "1st Ada" in mail.get_content()) == (
        "ann@club.test",
        "Club League, round 1",
        True,
    )
    press(Client().get(own_link(mail)), "Stop the mail")
    club.run(2, "Ada Bo")
    later()
    assert len(mailbox.mails) == 1


def test_the_standing_announcement_reaches_a_later_address_and_a_later_webhook_once(club, mailbox):
    calendar.update_round(club.round(1), date=in_days(7), actor=None)
    subscribed(club, mailbox)
    services.confirm(MailSubscription.objects.get())
    later()
    assert ["Are you coming?" in mail.get_content() for mail in mailbox.mails] == [True]
    for address in (WEBHOOK, f"{WEBHOOK}2"):
        services.set_webhook(club.league, address, site=SITE)
    assert Delivery.objects.filter(notice__topic="announcement", subscription=None).count() == 1


def test_an_address_that_is_not_confirmed_gets_three_requests_a_day_and_nothing_else(club, mailbox):
    membership = club.member(Access.PLAYER).memberships.get()
    for _ in range(3):
        services.subscribe(membership, "stranger@club.test", site=SITE)
        later()
    with refused("notices.too_many_confirmations"):
        services.subscribe(membership, "stranger@club.test", site=SITE)
    club.run(1, "Ada Bo")
    later()
    assert len(mailbox.mails) == 3


@pytest.mark.parametrize(("answer", "state"), [("451 Try later", "sent"), ("550 No such person", "failed")])
def test_a_passing_refusal_of_mail_is_tried_again_and_a_final_one_is_not(club, mailbox, answer, state):
    subscribed(club, mailbox)
    mailbox.answers = [answer]
    club.run(1, "Ada Bo")
    later()
    later(minutes=5)
    assert (states(), len(mailbox.mails)) == ([state], state == "sent")


def test_a_member_who_leaves_gets_no_more_mail(club, mailbox):
    subscribed(club, mailbox).memberships.all().delete()
    assert not MailSubscription.objects.exists()
