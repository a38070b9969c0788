"""What simulation adds to the league's own pages."""

from django import template

from races.simulation.selectors import races_of
from races.tracks.selectors import figures_of
from rules.figure_words import figure_in_words

register = template.Library()
register.filter(figure_in_words)
register.simple_tag(figures_of)
register.simple_tag(races_of)
