"""Tags for the race-night pages."""

from django import template

from league.display.night import url_of

register = template.Library()
register.simple_tag(url_of)
