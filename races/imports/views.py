"""Importing on the web: choose a file, look at its preview, confirm, and undo if need be."""

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from league.access import needs
from league.forms.refusals import posted, refusals_as_messages, refusals_on, status_of
from league.models import Access, Change, League, Season
from league.services.undo import undo
from league.views.shared import actor_of
from races.imports.forms import PreviewForm, SourceForm
from races.imports.importing import Order
from races.imports.report import Report
from races.imports.services import IMPORT, PREVIEW, start_import
from races.jobs import upload_of
from races.models import Job, JobState

_MOST_PROBLEMS = 1000


@needs(Access.ORGANISER)
@require_http_methods(["GET", "HEAD", "POST"])
def choose_file(request: HttpRequest, where: League | Season) -> HttpResponse:
    league, season = (where.league, where) if isinstance(where, Season) else (where, None)
    form = SourceForm(request.POST, request.FILES) if request.method == "POST" else SourceForm()
    if season:
        del form.fields["season"]
    if form.is_valid():
        order = Order(
            league.slug, season.slug if season else form.cleaned_data["season"], form.file_name(), dry_run=True
        )
        with refusals_on(form):
            return _start(request, league, order, form.content())
    return _page(request, "choose.html", league, season, form=form)


@needs(Access.ORGANISER)
@require_http_methods(["GET", "HEAD", "POST"])
def follow_import(request: HttpRequest, league: League, pk: int) -> HttpResponse:
    """A job's progress, and then its preview or what it did."""
    job = _find(league, pk)
    order = Order.from_data(job.payload)
    season = league.seasons.filter(slug=order.season).first()
    if not job.is_finished or "report" not in job.result:
        return _page(request, "waiting.html", league, season, job=job, order=order)
    report = Report.from_data(job.result["report"])
    context = {"job": job, "order": order, "report": report}
    if job.kind == IMPORT and job.state == JobState.DONE:
        return _page(request, "done.html", league, season, entry=_history_entry(job), **context)
    form = PreviewForm(report, order.choices, posted(request))
    if form.is_valid():
        look_again = "confirm" not in request.POST or form.needs_another_look()
        if look_again and "confirm" in request.POST:
            messages.info(request, "Your corrections change the import, so here is its preview again.")
        corrected = Order(order.league, order.season, order.file_name, form.choices(), dry_run=look_again)
        with refusals_on(form):
            return _start(request, league, corrected, upload_of(job))
    return _page(
        request, "preview.html", league, season, form=form, problems=report.problems[:_MOST_PROBLEMS], **context
    )


@needs(Access.ORGANISER)
@require_POST
def undo_import(request: HttpRequest, league: League, pk: int) -> HttpResponse:
    with refusals_as_messages(request):
        if entry := _history_entry(_find(league, pk)):
            undo(entry, actor=actor_of(request))
    return redirect("import", league.slug, pk)


def _start(request: HttpRequest, league: League, order: Order, data: bytes) -> HttpResponse:
    job = start_import(
        league,
        order.season,
        data,
        user=actor_of(request),
        file_name=order.file_name,
        choices=order.choices,
        dry_run=order.dry_run,
    )
    return redirect("import", league.slug, job.pk)


def _page(request: HttpRequest, name: str, league: League, season: Season | None, **context: object) -> HttpResponse:
    frame = "league/season_base.html" if season else "league/league_base.html"
    status = status_of(*(each for each in context.values() if isinstance(each, BaseForm)))
    context |= {"league": league, "season": season, "frame": frame}
    return render(request, f"races/imports/{name}", context, status=status)


def _find(league: League, pk: int) -> Job:
    return get_object_or_404(Job.objects.defer("upload"), league=league, kind__in=(IMPORT, PREVIEW), pk=pk)


def _history_entry(job: Job) -> Change | None:
    revision = job.result.get("report", {}).get("revision")
    return Change.objects.defer("rows").filter(league=job.league_id, revision=revision or 0).first()
