"""Importing on the web: choose a file, look at its preview, confirm, and undo if need be."""

from dataclasses import replace

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods, require_POST

from league.access import needs
from league.forms.refusals import posted, refusals_as_messages, refusals_on, status_of
from league.models import Access, Change, League, Season
from league.services.undo import undo
from league.views.shared import actor_of
from races.imports.forms.preview import PreviewForm, grouped
from races.imports.forms.setting_values import shown_value
from races.imports.forms.source import SourceForm, season_called
from races.imports.reading.mapping import Layout
from races.imports.reading.remarks import Source
from races.imports.report import Report, said_once
from races.imports.request import ImportRequest
from races.imports.services import IMPORT, PREVIEW, start_import
from races.imports.settings import label_of
from races.jobs import upload_of
from races.models import Job, JobState

_MOST_PROBLEMS = 200


@needs(Access.ORGANISER)
@require_http_methods(["GET", "HEAD", "POST"])
def choose_file(request: HttpRequest, where: League | Season) -> HttpResponse:
    league, season = (where.league, where) if isinstance(where, Season) else (where, None)
    form = SourceForm(request.POST, request.FILES) if request.method == "POST" else SourceForm()
    if season:
        del form.fields["season"]
    if form.is_valid():
        slug, name = (season.slug, season.name) if season else season_called(league, form.cleaned_data["season"])
        with refusals_on(form):
            wanted = ImportRequest(league.slug, slug, form.file_name(), dry_run=True, season_name=name)
            return _start(request, league, wanted, form.content())
    return _page(request, "choose.html", league, season, form=form)


@needs(Access.ORGANISER)
@require_http_methods(["GET", "HEAD", "POST"])
def follow_import(request: HttpRequest, league: League, pk: int) -> HttpResponse:
    """A job's progress, and then its preview or what it did."""
    job = _find(league, pk)
    wanted = ImportRequest.from_data(job.payload)
    if not job.is_finished or "report" not in job.result:
        season = league.seasons.filter(slug=wanted.season).first()
        return _page(request, "waiting.html", league, season, job=job, wanted=wanted)
    report = Report.from_data(job.result["report"])
    season = league.seasons.filter(slug=report.seasons[-1].slug if report.seasons else wanted.season).first()
    context = {"job": job, "wanted": wanted, **_shown(report)}
    if job.kind == IMPORT and job.state == JobState.DONE and not report.stale:
        context |= {"changes": grouped(report.changes), "behind": grouped(report.behind)}
        context["rounds"] = [(each, None) for each in report.rounds]
        return _page(request, "done.html", league, season, entry=_history_entry(job), **context)
    form = PreviewForm(report, wanted.choices, league, season if len(report.seasons) < 2 else None, posted(request))
    if form.is_valid():
        with refusals_on(form):
            return _go_on(request, league, job, wanted, form)
    context |= {"changes": form.changes, "behind": form.behind, "rounds": form.rounds}
    return _page(request, "preview.html", league, season, form=form, **context)


def _go_on(request: HttpRequest, league: League, job: Job, wanted: ImportRequest, form: PreviewForm) -> HttpResponse:
    """Only what has been previewed is imported."""
    confirmed = "confirm" in request.POST and not form.needs_another_look()
    wanted = replace(
        wanted, choices=form.choices(), dry_run=not confirmed, previewed=form.report.digest if confirmed else ""
    )
    response = _start(request, league, wanted, upload_of(job))
    if "confirm" in request.POST and not confirmed:
        messages.info(request, gettext("Your corrections change the import, so here is its preview again."))
    return response


def _shown(report: Report) -> dict[str, object]:
    """A cell that a question asks about is shown there, and not again as a problem."""
    asked = {Source(**cell) for question in report.questions for cell in question.cells}
    problems = said_once(each for each in report.problems if each.source not in asked)
    settings = (each.partition("=") for each in report.settings)
    return {
        "report": report,
        "layout": report.layout and Layout(report.layout).message,
        "problems": problems[:_MOST_PROBLEMS],
        "more_problems": len(problems[_MOST_PROBLEMS:]),
        "warnings": said_once(report.warnings),
        "settings": [(label_of(key), shown_value(key, text)) for key, _, text in settings],
    }


@needs(Access.ORGANISER)
@require_POST
def undo_import(request: HttpRequest, league: League, pk: int) -> HttpResponse:
    with refusals_as_messages(request):
        if entry := _history_entry(_find(league, pk)):
            undo(entry, actor=actor_of(request))
    return redirect("import", league.slug, pk)


def _start(request: HttpRequest, league: League, wanted: ImportRequest, data: bytes) -> HttpResponse:
    return redirect("import", league.slug, start_import(league, wanted, data, user=actor_of(request)).pk)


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
