"""The part of the club's television that shows a round while it is raced online."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from league.access import needs
from league.display.charts import codes
from league.models import Access, Round, Season
from races.live.selectors import open_races
from races.models import LiveRace
from races.tracks.maps import drawn_track, picture
from rules.engine.saved import loads

_MOST_RACES = 4  # that fit on a screen


@require_safe
@needs(Access.VISITOR)
def races_on_air(request: HttpRequest, season: Season) -> HttpResponse:
    on_air = open_races(season).filter(race__source="").exclude(race__round__state=Round.State.CANCELLED)
    races = list(on_air.order_by("race__round__number", "race__table")[:_MOST_RACES])
    showing = "-".join(str(live.pk) for live in races)
    if request.GET.get("showing") == showing:
        return HttpResponse(status=204)
    context = {"league": season.league, "season": season, "showing": showing, "races": list(map(_broadcast, races))}
    return render(request, "races/live/_television.html", context)


def _broadcast(live: LiveRace) -> dict[str, object]:
    setup, seats = loads(live.saved).setup, list(live.seats.all())
    drawn = drawn_track(setup.game, setup.track, tuple(setup.overrides.items()))
    with_codes = list(zip(seats, codes(seat.name for seat in seats), strict=True))
    return {"live": live, "map": picture(drawn), "car_size": drawn.car_size, "seats": with_codes}
