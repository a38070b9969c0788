"""Opening a race: a round of the championship, or a practice."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import replace

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from league.errors import ConflictError
from league.models import Driver, Race, Season
from league.selectors.sheets import SheetDriver, race_sheet
from league.services.changes import change
from races.live.playing import OvertakenError, taking_turns
from races.live.selectors import open_races, seats_of
from races.models import LiveRace, LiveSeat
from races.models.live import LONGEST_CLOCK, SHORTEST_CLOCK
from races.simulation.preparing import prepare_round
from races.simulation.selectors import rounds_to_simulate
from races.simulation.weekends import Weekend, entrants, setup_for
from races.tracks.selectors import AvailableTrack, bundled_tracks, find_track, track_for
from rules.championship.terms import Game
from rules.engine.race import SavedRace
from rules.engine.saved import dumps
from rules.errors import IllegalError, MalformedError
from rules.games import engine_for
from rules.messages import Message

MOST_PRACTICES = 30  # open at once in a season
MOST_PRACTICE_LAPS = 9
_BOT_SEEDS = 2**31

# The drivers that people drive, each with the member on whose device it is, if not its own player's.
People = Mapping[Driver, User | None]


def open_round(
    season: Season,
    number: int,
    people: People,
    *,
    actor: User,
    table: int | None = None,
    seconds_per_move: int | None = None,
) -> list[LiveRace]:
    """A race for each table of the round that is still to run, or for that one, as the race sheet has it."""
    _check_clock(seconds_per_move)
    with change(
        season, actor, Message("history.opened_online", "Prepared round {round} to be raced online", round=number)
    ):
        rounds_to_simulate(season, number)
        weekends = prepare_round(season, number, None, actor=actor, table=table)
        if not weekends:
            raise ConflictError(
                Message(
                    "live.nothing_to_open", "That race has a result, is being raced online already, or does not exist."
                )
            )
        _check_in_field(people, [car for weekend in weekends.values() for car in weekend.cars])
        opened = [_create(season, race, weekend, people, actor, seconds_per_move) for race, weekend in weekends.items()]
    return [_start(live) for live in opened]


def open_practice(
    season: Season,
    track_name: str,
    people: People,
    *,
    actor: User,
    laps: int = 1,
    time_trials: bool = False,
    seconds_per_move: int | None = None,
) -> LiveRace:
    """A race that records nothing, under the season's rules. Bots drive as many others as there is room for."""
    _check_clock(seconds_per_move)
    if (track := find_track(season, track_name)) is None:
        raise IllegalError(
            Message("exhibition.no_such_track", "There is no circuit or board called {track}.", track=track_name),
            "track",
        )
    if not 1 <= laps <= MOST_PRACTICE_LAPS:
        raise MalformedError(Message("live.laps", "A practice has 1 to {most} laps.", most=MOST_PRACTICE_LAPS), "laps")
    if open_races(season).filter(race=None).count() >= MOST_PRACTICES:
        raise IllegalError(
            Message(
                "live.too_many_practices",
                "{most} practices are open. Finish or abandon one first.",
                most=MOST_PRACTICES,
            )
        )
    engine, sheet = engine_for(Game(season.game)), race_sheet(season)
    everyone = sorted(practice_field(season), key=lambda car: car.driver not in people)
    cars = everyone[: engine.max_cars]
    _check_in_field(people, cars)
    if not cars:
        raise IllegalError(
            Message("exhibition.nobody", "Nobody is entered in {season}. Add drivers first.", season=season.name)
        )
    setup = setup_for(sheet, track, entrants(cars, list(dict.fromkeys(car.team for car in cars if car.team)), {}), None)
    setup = replace(setup, qualifying=time_trials, overrides=engine.with_laps(setup.overrides, laps))
    # Whoever starts a practice drives any car of the people's that has no login of its own.
    people = {
        driver: user or (None if driver.player and driver.player.user_id else actor) for driver, user in people.items()
    }
    return _start(_create(season, None, Weekend(track, cars, setup), people, actor, seconds_per_move))


def practice_field(season: Season) -> list[SheetDriver]:
    """Everyone on the next race's sheet, racing or not. An injury keeps nobody out of a practice."""
    sheet = race_sheet(season)
    return list({car.driver.pk: car for car in (*sheet.everyone, *sheet.reserves)}.values())


def next_track(season: Season) -> AvailableTrack:
    round_ = race_sheet(season).round
    return track_for(round_) if round_ else bundled_tracks(season)[0]


def _check_clock(seconds: int | None) -> None:
    if seconds is not None and not SHORTEST_CLOCK <= seconds <= LONGEST_CLOCK:
        raise MalformedError(
            Message("live.clock", "A clock runs for {least} seconds to a day.", least=SHORTEST_CLOCK),
            "seconds_per_move",
        )


def _check_in_field(people: People, cars: Sequence[SheetDriver]) -> None:
    starters = {car.driver for car in cars}
    if stranger := next((driver for driver in people if driver not in starters), None):
        raise IllegalError(
            Message("live.not_in_the_race", "{driver} has no car in this race.", driver=stranger.name), "people"
        )


@transaction.atomic
def _create(
    season: Season, race: Race | None, weekend: Weekend, people: People, actor: User, seconds: int | None
) -> LiveRace:
    live = LiveRace.objects.create(
        season=season,
        race=race,
        opened_by=actor,
        track=weekend.track.name,
        seed=secrets.randbelow(_BOT_SEEDS),
        saved=dumps(SavedRace(engine_for(weekend.setup.game).rules_version, weekend.setup, ())),
        cars=weekend.car_ids,
        seconds_per_move=seconds,
        due_at=timezone.now(),  # so that the worker starts it, should this process die first
    )
    LiveSeat.objects.bulk_create(
        LiveSeat(
            live=live,
            car=index,
            driver=car.driver,
            team=car.team,
            name=car.driver.name,
            is_person=car.driver in people,
            user=people.get(car.driver),
        )
        for index, car in enumerate(weekend.cars)
    )
    return live


def _start(live: LiveRace) -> LiveRace:
    try:
        with taking_turns(live, seats_of(live)) as turns:
            turns.carry_on()
            turns.save()
    except OvertakenError:  # by the worker
        live.refresh_from_db()
    return live
