"""Following a job, and cancelling it."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from league.access import access_in, needs
from league.models import Access, League
from races.jobs.selectors import visible_jobs
from races.jobs.services import cancel_as
from races.models import Job, JobState

_JOBS_A_PAGE = 30


@needs(Access.PLAYER)
@require_safe
def job_list(request: HttpRequest, league: League) -> HttpResponse:
    jobs = visible_jobs(league, request.user, access_in(request, league)).defer("result")
    page = Paginator(jobs, _JOBS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "races/jobs/list.html", {"league": league, "page": page})


@needs(Access.PLAYER)
@require_safe
def job_page(request: HttpRequest, league: League, pk: int) -> HttpResponse:
    return render(request, "races/jobs/job.html", {"league": league, "job": _find(request, league, pk)})


@needs(Access.PLAYER)
@require_safe
def job_progress(request: HttpRequest, league: League, pk: int) -> HttpResponse:
    """The bar alone, so that polling never takes the focus from the cancel button."""
    job = _find(request, league, pk)
    if job.is_finished:
        return HttpResponseClientRefresh()
    return render(request, "races/jobs/_progress.html", {"job": job})


@needs(Access.PLAYER)
@require_POST
def cancel_job(request: HttpRequest, league: League, pk: int) -> HttpResponse:
    job = _find(request, league, pk)
    cancel_as(job, request.user, access_in(request, league))
    if job.state == JobState.RUNNING:
        messages.info(request, gettext("Asked the job to stop."))
    return redirect(job)


def _find(request: HttpRequest, league: League, pk: int) -> Job:
    return get_object_or_404(visible_jobs(league, request.user, access_in(request, league)), pk=pk)
