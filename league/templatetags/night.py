"""Tags for the race-night pages."""

from django import template

from league.display.night import url_of
from league.models import Accident
from rules.championship.accidents import Harm
from rules.messages import Message

register = template.Library()
register.simple_tag(url_of)


@register.filter
def harm(accident: Accident) -> Message:
    return Harm(accident.harm).message
