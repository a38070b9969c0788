"""Posting to Discord: the text, the retries and the webhook's address."""

import logging

import pytest

from league.models import Access
from league.services import results, roster
from races.models import Delivery
from races.notices import discord as discord_client
from races.notices.sending import MOST_ATTEMPTS
from rules.messages import Message
from tests.league.api.conftest import LEAGUE, client_of
from tests.races.notices.conftest import HANG, SITE, TOKEN, WEBHOOK, later, states
from tests.support.accounts import browser_of
from tests.support.forms import press
from tests.support.messages import refused

NOTICES = "/leagues/club/-/notices/"


def test_a_name_pings_nobody_and_stays_text(club, discord):
    roster.rename(club["Ada"], "@everyone <@1> **[x](http://x)**", actor=None)
    results.record_result(club.race(1), [club.finish("@everyone <@1> **[x](http://x)**", 1)], actor=None)
    later()
    assert discord.requests[0][1]["allowed_mentions"] == {"parse": []}
    assert r"\@everyone \<\@1\> \*\*\[x\](http\://x)\*\*" in discord.posts[0]


def test_a_long_post_is_cut_to_discords_limit_and_keeps_its_link():
    post = discord_client.content(Message("test.a", "A"), [Message("test.b", "{text}", text="🏁" * 3000)], SITE)
    assert (len(post.encode("utf-16-le")) // 2 <= 2000, post.endswith(f"…\n{SITE}")) == (True, True)


def test_when_throttled_it_waits_as_long_as_discord_says_and_keeps_the_order(club, discord):
    discord.script = [
        (429, {"Retry-After": "300"}),
        (200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "90.5"}),
    ]
    club.run(1, "Ada Bo")
    later()
    club.run(1, "Bo Ada")
    later(minutes=4)
    assert (len(discord.requests), states()) == (1, ["waiting", "waiting"])
    later(minutes=2)
    later()
    assert states() == ["sent", "waiting"]
    later()
    assert ["1st Ada" in post for post in discord.posts] == [True, False]


def test_an_outage_is_tried_again_and_at_last_given_up(club, discord):
    discord.script = [(502, {})] * MOST_ATTEMPTS
    club.run(1, "Ada Bo")
    for _ in range(MOST_ATTEMPTS + 2):
        later(hours=3)
    assert (len(discord.requests), states()) == (MOST_ATTEMPTS, ["failed"])


def test_a_deleted_webhook_is_never_tried_again_and_the_organiser_is_told(club, discord, organiser):
    discord.script = [(404, {})]
    for number in (1, 2):
        club.run(number, "Ada Bo")
        later()
    assert (len(discord.requests), states()) == (1, ["failed", "failed"])
    assert f'href="{NOTICES}"' in organiser.get("/leagues/club/").text
    assert f'href="{NOTICES}"' not in browser_of(club.member(Access.PLAYER)).get("/leagues/club/").text


def test_a_post_that_hangs_may_have_arrived_so_only_the_organiser_sends_it_again(club, discord, organiser, monkeypatch):
    discord.script = [HANG]
    club.run(1, "Ada Bo")
    with monkeypatch.context() as patch:
        patch.setattr(discord_client, "TIMEOUT_SECONDS", 1)
        later()
    later(hours=1)
    assert (len(discord.requests), states()) == (1, ["unsure"])
    press(organiser.get(NOTICES), "Send it again")
    later()
    assert (len(discord.posts), states()) == (1, ["sent"])


def test_a_worker_killed_while_sending_does_not_post_twice(club, discord):
    club.run(1, "Ada Bo")
    later()
    Delivery.objects.filter(notice__topic="result").update(state="sending")
    later(hours=1)
    assert (len(discord.posts), states()) == (1, ["unsure"])


@pytest.mark.parametrize(
    "address",
    [
        WEBHOOK.replace("https", "http"),
        WEBHOOK.replace("discord.com", "discord.com.example"),
        WEBHOOK.replace("discord.com", "discord.com@localhost"),
        WEBHOOK.replace("discord.com", "localhost"),
        f"{WEBHOOK}/../../users",
        "https://discord.com/channels/1/2",
    ],
)
def test_only_discords_own_webhooks_are_accepted(address):
    with refused("notices.not_a_webhook"):
        discord_client.read_webhook(address)


def test_the_address_stays_secret(club, discord, organiser):
    api = client_of(club, Access.OWNER)
    shown = [
        organiser.get(NOTICES),
        api.get(f"{LEAGUE}discord/"),
        api.get(f"{LEAGUE}notices/"),
        api.get(f"{LEAGUE}history/"),
    ]
    shown.append(organiser.post(NOTICES, {"do": "save", "webhook": f"{WEBHOOK}/mistyped"}))
    assert [TOKEN in answer.text for answer in shown] == [False] * 5
    assert shown[1].data == {"is_set": True, "works": True}


def test_a_worker_that_logs_everything_does_not_log_the_address(club, discord, caplog):
    club.run(1, "Ada Bo")
    with caplog.at_level(logging.DEBUG):
        later()
    assert (len(discord.posts), TOKEN in caplog.text) == (1, False)
