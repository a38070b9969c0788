from collections.abc import Mapping

from django import template
from django.urls import reverse

from races.models import Job
from rules.championship.terms import OptionalRule
from rules.messages import Listed, Message, from_json

register = template.Library()
register.filter("stored_message", from_json)


@register.filter
def other_rules(job: Job) -> Message:
    if not job.payload["in_force"]:
        return Message("lab.no_other_rules", "No other optional rule is in force.")
    rules = Listed(OptionalRule(rule).message for rule in job.payload["in_force"])
    return Message("lab.other_rules", "Other optional rules in force: {rules}.", rules=rules)


@register.filter
def beyond_margin(change: Mapping[str, float]) -> bool:
    return abs(change["value"]) > change["margin"]


@register.filter
def lab_url(job: Job) -> str:
    """Empty once the experiment's season has been deleted."""
    season = job.league and job.league.seasons.filter(pk=job.payload["season"]).first()
    return reverse("rule-lab", args=(season.league.slug, season.slug)) if season else ""
