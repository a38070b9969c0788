"""A race for show: the season's field and rules, with nothing won, spent or lost."""

from league.models import Season
from league.selectors.sheets import race_sheet
from races.models import Exhibition
from races.simulation.weekends import PlayedRace, Weekend, entrants, setup_for
from races.tracks.selectors import find_track
from rules.championship.terms import Game
from rules.errors import IllegalError
from rules.games import engine_for
from rules.messages import Message

EXHIBITIONS_KEPT = 50


def exhibition_weekend(season: Season, track_name: str) -> Weekend:
    """The first cars on the next race's sheet, as many as the game has room for."""
    if (track := find_track(season, track_name)) is None:
        raise IllegalError(
            Message("exhibition.no_such_track", "There is no circuit or board called {track}.", track=track_name),
            "track",
        )
    sheet = race_sheet(season)
    table = sheet.tables[0]
    cars = table.starters[: engine_for(Game(season.game)).max_cars]
    if not cars:
        raise IllegalError(
            Message("exhibition.nobody", "Nobody is entered in {season}. Add drivers first.", season=season.name)
        )
    field = entrants(cars, [each.team for each in table.teams], {})
    return Weekend(track, cars, setup_for(sheet, track, field, None))


def keep_exhibition(season: Season, weekend: Weekend, played: PlayedRace, seed: int) -> Exhibition:
    exhibition = season.exhibitions.create(
        track=weekend.track.name,
        seed=seed,
        saved=played.saved,
        cars=weekend.car_ids,
        winner=played.winner,
    )
    old = season.exhibitions.order_by("-pk").values_list("pk", flat=True)[EXHIBITIONS_KEPT:]
    season.exhibitions.filter(pk__in=list(old)).delete()
    return exhibition
