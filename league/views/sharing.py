"""After a round: the organiser's report."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from league.access import needs
from league.forms.refusals import posted, refusals_on
from league.forms.reports import ReportForm
from league.models import Access, Round
from league.services.reports import report_version, write_report
from league.views.shared import actor_of, go, show


@require_http_methods(["GET", "POST"])
@needs(Access.ORGANISER)
def report(request: HttpRequest, round_: Round) -> HttpResponse:
    form = ReportForm(posted(request), initial={"report": round_.report})
    if form.is_valid():
        with refusals_on(form):
            write_report(round_, form.cleaned_data["report"], actor=actor_of(request), version=request.POST.get("seen"))
            return go("round", round_.season, round_.number)
    return show(request, "round/report", round_.season, round=round_, form=form, version=report_version(round_))
