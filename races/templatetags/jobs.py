from django import template
from django.http import HttpRequest
from django.utils.module_loading import import_string

from league.access import access_in
from races.jobs import selectors
from races.jobs.kinds import KINDS, JobKind
from races.models import Job
from rules.messages import Message

register = template.Library()
register.filter("progress", selectors.progress_of)


@register.filter
def kind(job: Job) -> JobKind:
    return KINDS[job.kind]


@register.filter
def subject(job: Job) -> Message | None:
    path = KINDS[job.kind].subject
    return import_string(path)(job.payload) if path else None


@register.filter
def can_cancel(request: HttpRequest, job: Job) -> bool:
    return job.league is not None and selectors.can_cancel(job, request.user, access_in(request, job.league))
