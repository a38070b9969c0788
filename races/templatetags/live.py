"""What online races add to the league's own pages."""

from django import template

from races.live.selectors import open_races, turns_of
from races.tracks.maps import side_by_side

register = template.Library()
register.filter("absolute", lambda number: abs(number))
register.filter(side_by_side)
register.simple_tag(open_races)
register.simple_tag(turns_of)
