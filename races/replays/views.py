from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from league.access import needs
from league.caching import public_page
from league.models import Access, Race, Season
from races.models import LiveRace, Recording
from races.replays import display
from races.replays.selectors import replay_of, saved_race, simulated_races
from races.tracks.maps import picture
from rules.errors import RuleError


@require_safe
@public_page
@needs(Access.VISITOR)
def replay(request: HttpRequest, race: Race, download: bool = False) -> HttpResponse:
    season = race.round.season
    recording = get_object_or_404(simulated_races(season), race=race)
    return download_of(recording) if download else replay_page(request, season, recording, race)


@require_safe
@public_page
@needs(Access.VISITOR)
def exhibition(request: HttpRequest, season: Season, pk: int, download: bool = False) -> HttpResponse:
    recording = get_object_or_404(season.exhibitions, pk=pk)
    return download_of(recording) if download else replay_page(request, season, recording, None)


def download_of(recording: Recording) -> HttpResponse:
    disposition = content_disposition_header(True, f"{slugify(recording.track)}-{recording.seed}.json")
    return HttpResponse(recording.saved, content_type="application/json", headers={"Content-Disposition": disposition})


def replay_page(request: HttpRequest, season: Season, recording: Recording, race: Race | None) -> HttpResponse:
    context: dict[str, object] = {"league": season.league, "season": season, "race": race, "recording": recording}
    context["online"] = isinstance(recording, LiveRace) or (race and race.source == Race.Source.ONLINE)
    try:
        saved = saved_race(recording, season)
        played, outcome = replay_of(saved)
    except RuleError as refusal:
        return render(request, "races/replays/replay.html", context | {"refusal": refusal.message})
    cars = display.cars_of(played, saved.setup.entrants, [team for _, team in recording.cars])
    context |= {
        "map": picture(played.map),
        "cars": cars,
        "build_up": played.build_up,
        "remarks": display.remarks_of(played),
        "chart": display.lap_chart(played, cars),
        "playback": display.playback(played, outcome),
        "penalised": race and race.results.exclude(places_dropped=0, disqualified=False).select_related("driver"),
        "last_frame": len(played.frames) - 1,
    }
    return render(request, "races/replays/replay.html", context)
