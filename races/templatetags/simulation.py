"""What simulation adds to the league's own pages."""

from django import template

from races.tracks.selectors import figures_of

register = template.Library()
register.simple_tag(figures_of)
