"""Notices are in the league's language, whichever is active where they are made or sent."""

from datetime import date, time

import pytest
from django.utils import translation

from league.display import round_news
from league.models import Access, Round
from league.services import calendar
from league.wording import words
from races.models import MailSubscription, Notice
from races.notices import news, services
from rules.messages import from_json, to_json
from tests.races.notices.conftest import SITE, in_days, later
from tests.support.club import speak


def test_a_post_and_a_mail_are_in_the_leagues_language(club, discord, mailbox):
    speak(club.league, "fr")
    with translation.override("pt-br"):
        services.subscribe(club.member(Access.PLAYER).memberships.get(), "ada@club.test", site=SITE)
        later()
        services.confirm(MailSubscription.objects.get())
        club.run(1, "Ada Bo Cy")
        later()
        assert translation.get_language() == "pt-br"
    [post], [confirmation, result] = discord.posts, mailbox.mails
    assert post.startswith("**Club League, manche 1")
    assert "1er Ada\n2e Bo" in post
    assert confirmation["Subject"] == "Club League sur Pitwall"
    assert result["Content-Language"] == "fr"
    assert "1er Ada" in result.get_content()
    assert "Pour ne plus recevoir" in result.get_content()


def test_a_change_of_language_tells_nothing_again(club, discord, monkeypatch):
    monkeypatch.setattr(news, "REMINDER_HOUR", 0)
    club.run(1, "Ada Bo Cy", retired="Di")
    calendar.update_round(club.round(2), date=in_days(2), time=time(20), actor=None)
    later()
    later(hours=13)
    assert set(Notice.objects.values_list("topic", flat=True)) == {"greeting", "result", "announcement", "reminder"}
    posted = list(discord.posts)
    for language in ("fr", "pt-br"):
        speak(club.league, language)
        with translation.override(language):
            later(hours=1)
    assert discord.posts == posted


@pytest.mark.parametrize("language", ["en-gb", "fr", "pt-br"])
def test_a_reminder_holds_its_link_once(club, discord, monkeypatch, language):
    monkeypatch.setattr(news, "REMINDER_HOUR", 0)
    speak(club.league, language)
    calendar.update_round(club.round(1), date=in_days(2), actor=None)
    later()
    later(hours=13)
    assert [post.count(SITE) for post in discord.posts] == [1, 1]


@pytest.mark.parametrize(
    ("language", "day"),
    [("en-gb", "Monday 1 March"), ("fr", "lundi 1er mars"), ("pt-br", "segunda-feira, 1º de março")],
)
def test_a_stored_date_is_worded_when_it_is_sent(language, day):
    stored = to_json(round_news.when(Round(date=date(2027, 3, 1))))
    with translation.override(language):
        assert day in words(from_json(stored))
