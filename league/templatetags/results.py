"""Filters for a race's result."""

from django import template

from league.models import Result
from rules.championship.terms import Cause
from rules.messages import Parameter

register = template.Library()


@register.filter
def why_out(result: Result, game: str) -> Parameter:
    """The reason that was typed, or else the cause."""
    return result.reason or Cause(result.cause).message_in(game)
