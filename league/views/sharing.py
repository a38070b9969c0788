"""After a round: its picture, and the organiser's report."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from league.access import needs
from league.caching import public_page_with
from league.forms.refusals import posted, refusals_on
from league.forms.reports import ReportForm
from league.models import Access, Round
from league.rate_limits import CostlyRequest
from league.selectors.results import classifications
from league.services.reports import report_version, write_report
from league.views.shared import actor_of, go, show


@public_page_with(costly=CostlyRequest.PICTURE)
@needs(Access.VISITOR)
def picture(request: HttpRequest, round_: Round) -> HttpResponse:
    from league.display.podium_picture import round_picture  # most processes never need Pillow

    name = f"{round_.season.league.slug}-{round_.season.slug}-round-{round_.number}.png"
    png = round_picture(round_, classifications(round_))
    return HttpResponse(png, "image/png", headers={"Content-Disposition": f'inline; filename="{name}"'})


@require_http_methods(["GET", "POST"])
@needs(Access.ORGANISER)
def report(request: HttpRequest, round_: Round) -> HttpResponse:
    form = ReportForm(posted(request), initial={"report": round_.report})
    if form.is_valid():
        with refusals_on(form):
            write_report(round_, form.cleaned_data["report"], actor=actor_of(request), version=request.POST.get("seen"))
            return go("round", round_.season, round_.number)
    return show(request, "round/report", round_.season, round=round_, form=form, version=report_version(round_))
