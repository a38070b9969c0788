from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from league.access import needs
from league.forms.refusals import posted, refusals_on, status_of
from league.models import Access, Season
from league.views.shared import actor_of
from races.models import Job
from races.replays.selectors import simulated_races
from races.simulation.forms import ExhibitionForm, SimulationForm
from races.simulation.selectors import jobs_under_way, rounds_left
from races.simulation.services import start_exhibition, start_simulation
from races.tracks.selectors import tracks_of


@require_http_methods(["GET", "POST"])
@needs(Access.ORGANISER)
def simulate(request: HttpRequest, season: Season) -> HttpResponse:
    for_show = "track" in request.POST
    rounds_form = SimulationForm(None if for_show else posted(request))
    exhibition_form = ExhibitionForm(request.POST if for_show else None, tracks_of(season), season.game)
    form = exhibition_form if for_show else rounds_form
    if form.is_valid():
        with refusals_on(form):
            return redirect(_start(request, season, form))
    context = {
        "league": season.league,
        "season": season,
        "rounds_form": rounds_form,
        "exhibition_form": exhibition_form,
        "rounds_left": rounds_left(season),
        "jobs": jobs_under_way(season),
        "simulated": simulated_races(season),
        "exhibitions": season.exhibitions.defer("saved").order_by("-pk"),
    }
    return render(request, "races/simulation/simulate.html", context, status=status_of(form))


def _start(request: HttpRequest, season: Season, form: SimulationForm | ExhibitionForm) -> Job:
    asked, actor = form.cleaned_data, actor_of(request)
    if isinstance(form, ExhibitionForm):
        return start_exhibition(season, asked["track"], seed=asked["seed"], actor=actor)
    return start_simulation(season, asked["round"], seed=asked["seed"], actor=actor)
