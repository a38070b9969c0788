"""What notices add to the league's own pages."""

from django import template
from django.conf import settings

from league.models import League
from races.notices.services import troubled

register = template.Library()


@register.simple_tag
def undelivered_notices(league: League) -> int:
    return troubled(league).count()


@register.simple_tag
def sends_mail() -> bool:
    return bool(settings.EMAIL_URL)
