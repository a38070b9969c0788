"""Tags for who is coming to a round."""

from django import template
from django.contrib.auth.models import User

from league.caching import cached
from league.models import Driver, Round
from league.selectors.answers import Answer, RoundAnswers, round_answers
from league.views.club_links import reminder_text

register = template.Library()


@register.simple_tag
def answers_to(round_: Round) -> RoundAnswers:
    return cached(round_.season.league, f"answers to {round_.pk}", lambda: round_answers(round_))


@register.simple_tag
def own_answers(answers: RoundAnswers, user: User) -> list[tuple[Driver, Answer | None]]:
    """The member's drivers who can answer, each with what they have said."""
    own = set(answers.round.season.league.drivers.filter(player__user=user))
    return [(driver, answers.of(driver)) for driver in answers.may_answer if driver in own]


@register.simple_tag(takes_context=True)
def reminder_of(context: template.Context, answers: RoundAnswers) -> str:
    return reminder_text(context["request"], answers)
