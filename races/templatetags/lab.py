from collections.abc import Mapping

from django import template
from django.urls import reverse

from races.models import Job

register = template.Library()


@register.filter
def beyond_margin(change: Mapping[str, float]) -> bool:
    return abs(change["value"]) > change["margin"]


@register.filter
def lab_url(job: Job) -> str:
    """Empty once the experiment's season has been deleted."""
    season = job.league and job.league.seasons.filter(pk=job.payload["season"]).first()
    return reverse("rule-lab", args=(season.league.slug, season.slug)) if season else ""
