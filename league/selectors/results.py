"""A race's classification, with names."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.db.models import Prefetch

from league.models import Accident, Race, Result, Round, Spend
from league.selectors.accidents import restarted_seats
from league.selectors.facts import SeasonRecord, season_record
from league.selectors.versions import fingerprint
from rules.championship.scoring import Score, score_race
from rules.championship.terms import Status


@dataclass(frozen=True)
class ResultLine:
    result: Result
    score: Score


@dataclass(frozen=True)
class Classification:
    race: Race
    lines: list[ResultLine]  # in final order; none without a result, or in a cancelled round
    accidents: list[Accident]
    spends: list[Spend]


def classifications(round_: Round, record: SeasonRecord | None = None) -> list[Classification]:
    """One for each table."""
    season = (record or season_record(round_.season)).facts
    facts = season.round(round_.number)
    guests = season.guests
    cars = {race.table: race.cars for race in facts.races} if facts else {}
    results = {each.driver_id: each for each in round_.results.select_related("driver", "team", "stands_in_for")}
    accidents = Prefetch("accidents", Accident.objects.select_related("driver").order_by("pk"))
    spends = list(Spend.objects.filter(race__round=round_).select_related("driver", "team").order_by("pk"))
    races = list(round_.races.prefetch_related(accidents).order_by("table"))
    for race in races:
        _note_first_lap_retirements(race, results)
    return [
        Classification(
            race,
            [
                ResultLine(results[score.car.driver], score)
                for score in score_race(cars.get(race.table, []), season.rules, round_.number, guests)
                if score.car.driver in results
            ],
            list(race.accidents.all()),
            [each for each in spends if each.race_id == race.pk],
        )
        for race in races
    ]


def _note_first_lap_retirements(race: Race, results: Mapping[int, Result]) -> None:
    """A car that was out before a restart did no lap. That is shown and never stored, so it goes with the restart."""
    for driver, seat in restarted_seats(race).items():
        result = results.get(driver)
        if seat.out_order and result and result.status == Status.RETIRED and result.laps is None:
            result.laps = 0


def result_version(race: Race) -> str:
    """A fingerprint of the result as it stands, empty if there is none. Send it back with an edit."""
    return fingerprint(race.results.all())
