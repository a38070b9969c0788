"""What moving a league adds to the league's own pages."""

from django import template

from config.transfer.downloading import races_left_behind

register = template.Library()
register.simple_tag(races_left_behind)
