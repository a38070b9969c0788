"""What an organiser posts in the club's chat, for pages and the API alike."""

from django.http import HttpRequest
from django.urls import reverse
from django.utils import translation

from league.display.night import url_of
from league.models import ClubLink, League
from league.selectors.answers import RoundAnswers
from league.selectors.joining import next_night
from league.views.shared import full_url
from league.wording import words


def club_link_url(request: HttpRequest, league: League) -> str:
    """Empty while the league has no link."""
    link = ClubLink.objects.filter(league=league).first()
    return full_url(request, reverse("join-club", args=[link.secret])) if link else ""


def reminder_text(request: HttpRequest, answers: RoundAnswers) -> str:
    """The reminder for the chat, in the league's language.

    It points to the club's link if that leads to this round, since the silent may not have joined yet.
    """
    round_, league = answers.round, answers.round.season.league
    url = club_link_url(request, league)
    if not url or next_night(league) != round_:
        url = full_url(request, url_of(round_, "round"))
    reminder = answers.reminder(url)
    with translation.override(league.language):
        return words(reminder) if reminder else ""
