"""Telling a driver that an online race waits for them."""

from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from league.models import Access, League
from races.live.opening import open_round
from races.models import LiveRace, Notice
from rules.messages import Day, from_json
from tests.races.notices.conftest import later, subscribed
from tests.support.accounts import browser_of
from tests.support.messages import says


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
