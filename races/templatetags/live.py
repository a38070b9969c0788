"""What online races add to the league's own pages."""

from django import template

from races.live.selectors import open_races, own_races
from races.tracks.maps import side_by_side

register = template.Library()
register.filter("absolute", lambda number: abs(number))
register.filter(side_by_side)
register.simple_tag(open_races)
register.simple_tag(own_races)
