from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from league.access import needs
from league.forms.refusals import posted, refusals_on, status_of
from league.models import Access, Season
from league.views.shared import actor_of
from races.lab.forms import ExperimentForm
from races.lab.selectors import experiments_of
from races.lab.services import start_experiment
from races.tracks.selectors import tracks_of
from rules.championship.terms import Game


@require_http_methods(["GET", "POST"])
@needs(Access.PLAYER)
def rule_lab(request: HttpRequest, season: Season) -> HttpResponse:
    if season.game != Game.FORMULE_DE:
        raise Http404
    form = ExperimentForm(posted(request), tracks_of(season), request.GET.get("rule", ""))
    if form.is_valid():
        with refusals_on(form):
            return redirect(start_experiment(season, **form.cleaned_data, actor=actor_of(request)))
    context = {"league": season.league, "season": season, "form": form, "experiments": experiments_of(season)}
    return render(request, "races/lab/lab.html", context, status=status_of(form))
