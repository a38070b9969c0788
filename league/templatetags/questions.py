"""Questions about results, for Home and a round's page."""

from django import template
from django.db.models import QuerySet

from league.access import access_in
from league.models import Question, Round
from league.selectors import questions

register = template.Library()
register.simple_tag(questions.open_questions)


@register.simple_tag(takes_context=True)
def round_questions(context: template.Context, round_: Round) -> QuerySet[Question]:
    return questions.questions_of(round_, access_in(context["request"], round_.season.league))
