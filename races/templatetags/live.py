"""What online races add to the league's own pages."""

from django import template

from races.live.selectors import open_races, turns_of

register = template.Library()
register.filter("absolute", lambda number: abs(number))
register.simple_tag(open_races)
register.simple_tag(turns_of)
