import logging
import re
from datetime import UTC, datetime, time, timedelta

import pytest
from django.test import Client
from django.utils import timezone

from league.models import Access, League, Round
from league.selectors.joining import next_night
from league.selectors.seasons import next_round_number
from league.services import adjustments, calendar, questions, results, roster, seasons
from league.services.undo import undo
from races.live.opening import open_round
from races.models import Delivery, LiveRace, MailSubscription, Notice
from races.notices import discord as discord_client
from races.notices import news, services
from races.notices.sending import MOST_ATTEMPTS, send_notices
from rules.messages import Day, Message, from_json
from tests.league.api.conftest import LEAGUE, client_of
from tests.races.notices.conftest import HANG, SITE, TOKEN, WEBHOOK, in_days, later
from tests.support.accounts import browser_of
from tests.support.forms import press
from tests.support.messages import refused, says

NOTICES = "/leagues/club/-/notices/"


def last_said():
    return [from_json(line) for line in Notice.objects.latest("pk").lines]


def states():
    return list(Delivery.objects.exclude(notice__topic="greeting").order_by("pk").values_list("state", flat=True))


def test_the_announcement_the_reminder_the_result_and_a_correction_are_posted_once_each(club, discord, monkeypatch):
    monkeypatch.setattr(news, "REMINDER_HOUR", 0)
    calendar.update_round(club.round(1), date=in_days(2), venue="12 Secret Street", note="Bring dice", actor=None)
    steps = [
        (lambda: None, {}, "news.on_day"),
        (lambda: None, {"hours": 13}, "answers.reminder"),
        (lambda: club.run(1, "Ada Bo Cy"), {}, "news.standings"),
        (
            lambda: results.penalise(club.race(1), club["Ada"], places=1, reason="Jump", actor=None),
            {},
            "notices.corrected",
        ),
        (lambda: results.clear_result(club.race(1), actor=None), {}, "notices.withdrawn"),
    ]
    for count, (act, elapsed, expected) in enumerate(steps, start=1):
        act()
        later(**elapsed)
        later()
        assert (len(discord.posts), says(last_said(), expected)) == (count, True), discord.posts
    assert all(
        post.count(f"{SITE}/leagues/club/2026/rounds/1/") == 1 and "Secret" not in post for post in discord.posts
    )
    assert "1st Bo\n2nd Ada" in discord.posts[3]
    assert {path for path, _ in discord.requests} == {f"/webhooks/123456789/{TOKEN}?wait=true"}


def test_a_night_is_announced_when_it_is_near_and_again_when_the_plans_change(club, discord):
    calendar.update_round(club.round(1), date=in_days(30), actor=None)
    later()
    assert discord.posts == []
    calendar.update_round(club.round(1), date=in_days(7), actor=None)
    later()
    calendar.set_round_state(club.round(1), Round.State.CANCELLED, actor=None)
    later()
    assert (len(discord.posts), says(last_said(), "news.cancelled")) == (2, True)


def test_a_round_moved_past_the_next_does_not_hide_it(club, discord):
    calendar.update_round(club.round(1), date=in_days(30), actor=None)
    calendar.update_round(club.round(2), date=in_days(7), actor=None)
    later()
    assert [notice.round.number for notice in Notice.objects.filter(topic="announcement")] == [2]
    assert (next_night(club.league).number, next_round_number(club.season)) == (2, 2)
    club.run(2, "Ada Bo")
    assert next_night(club.league).number == 1


def test_nobody_is_reminded_once_the_night_has_begun(club, discord, monkeypatch):
    monkeypatch.setattr(news, "REMINDER_HOUR", 0)
    calendar.update_round(club.round(1), date=in_days(0), time=time(0), actor=None)
    later()
    later(hours=13)
    assert not Notice.objects.filter(topic="reminder")


def test_a_decision_that_docks_points_is_a_correction(club, discord):
    club.run(1, "Ada Bo Cy")
    later()
    question = questions.ask(club.round(1), "Ada cut a corner.", actor=None)
    later()
    questions.decide(question, "She did.", driver=club["Ada"], points=5, actor=None)
    later()
    later()
    assert (len(discord.posts), says(last_said(), "notices.corrected")) == (2, True)


def test_points_adjusted_by_hand_are_a_correction(club, discord):
    club.run(1, "Ada Bo Cy")
    later()
    adjustments.adjust(club.season, -2, "Late", driver=club["Ada"], after=club.round(1), actor=None)
    later()
    later()
    assert (len(discord.posts), says(last_said(), "notices.corrected")) == (2, True)


def test_a_round_removed_by_mistake_and_brought_back_is_still_followed(club, discord):
    calendar.update_round(club.round(1), date=in_days(7), actor=None)
    later()
    calendar.remove_round(club.round(1), actor=None)
    undo(club.last_change, actor=None)
    later()
    assert len(discord.posts) == 1
    calendar.update_round(club.round(1), date=in_days(8), actor=None)
    later()
    assert (len(discord.posts), says(last_said(), "notices.plans_changed")) == (2, True)


REMOVALS = {
    "removed": lambda club: calendar.remove_round(club.season.rounds.latest("number"), actor=None),
    "its adding undone": lambda club: undo(club.last_change, actor=None),
    "its season deleted": lambda club: seasons.delete_season(club.league.seasons.get(), actor=None),
}


@pytest.mark.parametrize("removal", REMOVALS)
def test_an_announced_round_that_is_removed_is_called_off_once_and_announced_if_it_comes_back(club, discord, removal):
    number = calendar.add_round(club.season, date=in_days(7), actor=None).number
    later()
    REMOVALS[removal](club)
    later()
    later()
    assert (len(discord.posts), says(last_said(), "news.cancelled")) == (2, True)
    assert f"round {number}" in discord.posts[1]
    assert discord.posts[1].endswith(f"{SITE}/leagues/club/")
    undo(club.last_change, actor=None)
    later()
    later()
    assert len(discord.posts) == 3
    assert says(last_said(), "notices.plans_changed")
    assert says(last_said(), "news.on_day")


@pytest.mark.parametrize(("state", "posts"), [(Round.State.POSTPONED, 3), (Round.State.CANCELLED, 2)])
def test_a_removed_round_is_called_off_unless_it_already_was(club, discord, state, posts):
    calendar.update_round(club.round(1), date=in_days(7), actor=None)
    later()
    calendar.set_round_state(club.round(1), state, actor=None)
    later()
    calendar.remove_round(club.round(1), actor=None)
    later()
    assert (len(discord.posts), says(last_said(), "news.cancelled")) == (posts, True)


def test_a_result_that_goes_with_its_round_is_withdrawn_and_told_again_if_it_comes_back(club, discord):
    club.run(1, "Ada Bo")
    later()
    seasons.delete_season(club.league.seasons.get(), actor=None)
    later()
    later()
    assert (len(discord.posts), says(last_said(), "notices.withdrawn")) == (2, True)
    undo(club.last_change, actor=None)
    later()
    assert (len(discord.posts), says(last_said(), "notices.corrected")) == (3, True)


def test_removing_nights_and_results_that_are_long_past_is_no_news(club, discord, monkeypatch):
    club.run(1, "Ada Bo")
    calendar.update_round(club.round(2), date=in_days(7), actor=None)
    later()
    assert len(discord.posts) == 2
    monkeypatch.setattr(news, "_now", lambda league: timezone.now() + timedelta(days=16))
    seasons.delete_season(club.season, actor=None)
    later()
    assert len(discord.posts) == 2


def test_a_slip_undone_at_once_and_the_earlier_rounds_of_an_import_are_not_posted(club, discord):
    club.run(1, "Hal Gus")
    send_notices()
    undo(club.last_change, actor=None)
    later()
    assert discord.posts == []
    for number in (1, 2, 3):
        club.run(number, "Ada Bo")
    later()
    assert [notice.round.number for notice in Notice.objects.filter(topic="result")] == [3]


def test_results_from_before_the_webhook_are_no_news(club):
    club.run(1, "Ada Bo")
    services.set_webhook(club.league, WEBHOOK, site=SITE)
    later()
    assert states() == []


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


def test_with_neither_set_nobody_is_contacted(club):
    calendar.update_round(club.round(1), date=in_days(2), actor=None)
    club.run(1, "Ada Bo")
    later()
    with refused("notices.no_mail"):
        services.subscribe(club.member(Access.PLAYER).memberships.get(), "ann@club.test", site=SITE)
    assert not Notice.objects.exists()


def own_link(mail):
    return re.search(r"/mail/\S+/", mail.get_content())[0]


def subscribed(club, mailbox):
    user = club.member(Access.PLAYER)
    press(browser_of(user).get("/leagues/club/-/mail/"), "Send me the notices", {"address": "ann@club.test"})
    later()
    press(Client().get(own_link(mailbox.mails.pop())), "Yes, send them")
    return user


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


@pytest.mark.parametrize(("seconds_per_move", "told"), [(45, 0), (3600, 1)])
def test_a_turn_goes_out_once_on_a_slow_clock_only(club, discord, mailbox, seconds_per_move, told):
    user = subscribed(club, mailbox)
    open_round(
        club.season, 1, dict.fromkeys(club.league.drivers.all(), user), actor=user, seconds_per_move=seconds_per_move
    )
    LiveRace.objects.update(changed_at=timezone.now() - timedelta(minutes=3))
    later()
    later()
    assert (len(discord.posts), len(mailbox.mails)) == (told, told)


@pytest.mark.parametrize("due_at", [None, datetime(2031, 3, 15, 1, 30, tzinfo=UTC)])
def test_a_turn_says_by_when_on_the_league_s_clock(club, discord, due_at):
    League.objects.update(time_zone="America/Sao_Paulo")
    user = club.member(Access.ORGANISER, "driver")
    open_round(club.season, 1, dict.fromkeys(club.league.drivers.all(), user), actor=user)
    LiveRace.objects.update(changed_at=timezone.now() - timedelta(minutes=3), due_at=due_at)
    later()
    _, *by_when = map(from_json, Notice.objects.get(topic=Notice.Topic.TURN).lines)
    assert len(by_when) == bool(due_at)
    for line in by_when:
        day = Day("2031-03-14", with_weekday=True)
        assert says(line, "notices.move_by", day=day, time="22:30", zone="America/Sao_Paulo")


@pytest.mark.parametrize(("seconds_per_move", "offered"), [(45, False), (3600, True)])
def test_a_slow_race_offers_mail_to_a_driver_who_gets_none(club, mailbox, seconds_per_move, offered):
    users = [subscribed(club, mailbox), club.member(Access.PLAYER, "newcomer")]
    people = dict(zip(club.league.drivers.all(), users, strict=False))
    (live,) = open_round(club.season, 1, people, actor=users[0], seconds_per_move=seconds_per_move)
    pages = [browser_of(user).get(live.get_absolute_url()).text for user in users]
    assert ["/leagues/club/-/mail/" in page for page in pages] == [False, offered]
