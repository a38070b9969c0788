"""What is told of a round, and when."""

from datetime import time, timedelta

import pytest
from django.utils import timezone

from league.models import Access, Round
from league.selectors.joining import next_night
from league.selectors.seasons import next_round_number
from league.services import adjustments, calendar, questions, results, seasons
from league.services.undo import undo
from races.models import Notice
from races.notices import news, services
from races.notices.sending import send_notices
from rules.messages import from_json
from tests.races.notices.conftest import SITE, TOKEN, WEBHOOK, in_days, later, states
from tests.support.messages import refused, says


def last_said():
    return [from_json(line) for line in Notice.objects.latest("pk").lines]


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


def test_with_neither_set_nobody_is_contacted(club):
    calendar.update_round(club.round(1), date=in_days(2), actor=None)
    club.run(1, "Ada Bo")
    later()
    with refused("notices.no_mail"):
        services.subscribe(club.member(Access.PLAYER).memberships.get(), "ann@club.test", site=SITE)
    assert not Notice.objects.exists()
