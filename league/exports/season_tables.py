"""What a reader wants from a season: its tables, results and balances."""

from collections.abc import Iterator

from league.exports.table import Cell, ExportTable, Say, name, yes_no
from league.models import Accident, Result, Season
from league.selectors.balances import balances as season_balances
from league.selectors.facts import Roster, SeasonRecord, roster, season_record
from league.selectors.tables import tables
from rules.championship.scoring import Score, score_race
from rules.championship.standings import RoundScore, Standing
from rules.championship.terms import Status
from rules.numbers import as_decimal

_TOTALS = ("points", "gross", "adjustment", "wins", "starts", "note")


def drivers(season: Season, after: int | None = None, say: Say = str) -> ExportTable:
    rows = [
        [line.standing.rank, line.driver.name, name(line.team), *_totals(line.standing, say)]
        for line in tables(season, after).drivers
    ]
    return ExportTable("Drivers", ("position", "driver", "team", *_TOTALS), rows, frozen_columns=2)


def teams(season: Season, after: int | None = None, say: Say = str) -> ExportTable:
    lines = tables(season, after).teams
    rows = [[line.standing.rank, line.team.name, *_totals(line.standing, say)] for line in lines]
    return ExportTable("Teams", ("position", "team", *_TOTALS), rows, frozen_columns=2)


def _totals(line: Standing, say: Say) -> list[Cell]:
    amounts = map(as_decimal, (line.points, line.gross, line.adjustment))
    note = line.unranked or line.tie
    return [*amounts, line.wins, line.starts, say(note) if note else ""]


def race_by_race(season: Season) -> ExportTable:
    """A driver per row and a race per column, with places in the cells."""
    table = tables(season)
    races = [f"R{each.number} {each.name or each.track}".strip() for each in table.rounds]
    rows = [
        [
            line.standing.rank,
            line.driver.name,
            name(line.team),
            *(_place(line.standing.rounds.get(each.number)) for each in table.rounds),
            as_decimal(line.standing.points),
        ]
        for line in table.drivers
    ]
    return ExportTable("Race by race", ("position", "driver", "team", *races, "total"), rows, frozen_columns=2)


def _place(cell: RoundScore | None) -> Cell:
    if cell is None:
        return None
    score = cell.scores[0]
    return score.place if score.status is Status.FINISHED else score.status.code


def results(season: Season) -> ExportTable:
    """The long layout. `position` is the place on the track, and `classified` the place after penalties."""
    columns = (
        *("round", "race", "circuit", "date", "table", "driver", "team", "grid", "position", "status", "classified"),
        *("points", "laps", "reason", "cause", "out_order", "stands_in_for", "own_team"),
        *("place_penalty", "penalty_reason"),
    )
    return ExportTable("Results", columns, list(_result_rows(season_record(season), roster(season.league))))


def _result_rows(record: SeasonRecord, names: Roster) -> Iterator[list[Cell]]:
    season, guests = record.season, record.facts.guests
    stored = Result.objects.filter(round__season=season).values_list("round", "driver", "cause", "penalty_reason")
    notes = {(round_, driver): rest for round_, driver, *rest in stored}
    for facts in record.facts.rounds:
        round_ = record.rounds[facts.number]
        for race in facts.races:
            for score in score_race(race.cars, record.facts.rules, facts.number, guests):
                car = score.car
                cause, penalty_reason = notes.get((round_.pk, car.driver), ("", ""))
                yield [
                    *(round_.number, round_.name, round_.track, round_.date, race.table),
                    *(names.drivers[car.driver].name, names.team_name(car.team), car.grid),
                    *_ending(score),
                    *(car.laps, car.reason, cause, car.out_order),
                    *(names.driver_name(car.stands_in_for), names.team_name(car.own_team)),
                    *(car.places_dropped or None, penalty_reason),
                ]


def _ending(score: Score) -> list[Cell]:
    return [score.car.place or score.status.code, score.status.value, score.place, as_decimal(score.points)]


def balances(season: Season) -> ExportTable:
    rows: list[list[Cell]] = [
        [
            each.kind.value,
            each.holder.name,
            each.account.balance,
            *map(as_decimal, (each.account.unused, each.account.to_next)),
        ]
        for each in season_balances(season)
    ]
    return ExportTable("Balances", ("kind", "name", "in_hand", "unused", "to_next"), rows)


def accidents(season: Season) -> ExportTable:
    rolls = Accident.objects.filter(race__round__season=season).select_related("race__round", "driver")
    rows: list[list[Cell]] = [
        [
            *(each.race.round.number, each.race.table, each.driver.name, each.session),
            *(each.first_roll, each.second_roll, each.harm, each.fate, yes_no(each.first_lap), yes_no(each.typed)),
        ]
        for each in rolls.order_by("race__round__number", "pk")
    ]
    columns = ("round", "table", "driver", "session", "first_roll", "second_roll", "harm", "fate", "first_lap", "typed")
    return ExportTable("Accidents", columns, rows)
