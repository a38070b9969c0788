"""What simulation adds to the league's own pages."""

import re

from django import template

from races.simulation.selectors import races_of
from races.tracks.selectors import figures_of
from rules.figure_words import figure_in_words

register = template.Library()
register.filter(figure_in_words)
register.simple_tag(figures_of)
register.simple_tag(races_of)


@register.filter
def split_at_rolls(value: str) -> list[str]:
    """A figure in parts. Every second one is a range of rolls and what it gives, which misleads if a line breaks it."""
    return re.split(r"(\d+(?:-\d+)?: ?\d+,?)", value)
