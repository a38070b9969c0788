"""The rest of a season's facts, which let its workbook stand alone in another installation."""

import json
import zlib
from collections.abc import Iterable, Sequence

from django.db.models import F

from league.exports.table import Cell, ExportTable, Say, name, yes_no
from league.models import Race, Result, Roll, Round, Season, Spend
from league.selectors.facts import league_state
from league.selectors.tables import tables
from rules.championship.facts import Opening
from rules.championship.points import exact
from rules.championship.settings import SETTINGS
from rules.championship.terms import Status
from rules.numbers import as_decimal

WORKBOOK_FORMAT = 2
FORMAT_KEY = "pitwall_workbook"


def checksum(rows: Iterable[Sequence[object]]) -> str:
    """Of each driver and their places in Race by race, by which an import tells that one of them was edited."""
    places = sorted([str(cell or "") for cell in row] for row in rows)
    return f"sum-{zlib.crc32(json.dumps(places).encode()):x}"


def about(season: Season, race_by_race: ExportTable) -> ExportTable:
    rows: list[list[Cell]] = [
        [FORMAT_KEY, str(WORKBOOK_FORMAT)],
        ["league", season.league.name],
        ["public", yes_no(season.league.is_public)],
        ["time_zone", season.league.time_zone],
        ["language", season.league.language],
        ["season", season.name],
        ["game", season.game],
        ["closed", yes_no(season.closed)],
        ["calendar_complete", yes_no(season.calendar_complete)],
        ["race_by_race", checksum([driver, *places] for _, driver, _, *places, _ in race_by_race.rows)],
    ]
    return ExportTable("Season", ("key", "value"), rows)


def rules(season: Season, say: Say) -> ExportTable:
    rows = [[key, text, say(SETTINGS[key].label)] for key, text in season.rules.settings().items()]
    return ExportTable("Rules", ("setting", "value", "meaning"), rows)


def figures(season: Season) -> ExportTable:
    return ExportTable("Game figures", ("figure", "value"), sorted(season.overrides.items()))


def field(season: Season) -> ExportTable:
    entries = list(season.entries.select_related("driver__player", "driver__replaces", "team").order_by("pk"))
    entered = {entry.driver for entry in entries}
    rows: list[list[Cell]] = [
        [
            *(entry.driver.name, name(entry.team), name(entry.driver.player)),
            *(entry.role, yes_no(entry.ranked), entry.driver.skill),
            name(entry.driver.replaces) if entry.driver.replaces in entered else None,
            *(entry.leaves_after, entry.joins_after),
        ]
        for entry in entries
    ]
    columns = ("driver", "team", "player", "role", "ranked", "skill", "replaces", "leaves_after", "joins_after")
    return ExportTable("Field", columns, rows)


def colours(season: Season) -> ExportTable:
    rows = [[each.team.name, each.team.colour] for each in tables(season).teams]
    return ExportTable("Colours", ("team", "colour"), rows)


def calendar(season: Season) -> ExportTable:
    rows: list[list[Cell]] = [
        [
            *(each.number, each.name, each.track, each.date, each.time.isoformat("minutes") if each.time else None),
            *(each.state, each.run_after, each.run_turn or None, yes_no(each.planned)),
        ]
        for each in season.rounds.order_by("number")
    ]
    columns = ("round", "race", "circuit", "date", "time", "state", "run_after", "run_turn", "planned")
    return ExportTable("Calendar", columns, rows)


def races(season: Season) -> ExportTable:
    run = Race.objects.filter(round__season=season).exclude(source="").select_related("round")
    rows: list[list[Cell]] = [
        [race.round.number, race.table, race.source, yes_no(race.stopped), race.restarts]
        for race in run.order_by("round__number", "table")
    ]
    return ExportTable("Races", ("round", "table", "source", "stopped", "restarts"), rows)


def cancelled_results(season: Season) -> ExportTable:
    """Results that count again if their round is put back. The columns are those of the Results sheet."""
    stored = Result.objects.filter(round__season=season, round__state=Round.State.CANCELLED)
    named = stored.select_related("round", "race", "driver", "team", "stands_in_for", "own_team")
    rows: list[list[Cell]] = []
    for each in named.order_by("round__number", "race__table", F("place").asc(nulls_last=True), "pk"):
        status = Status.DISQUALIFIED if each.disqualified else Status(each.status)
        rows += [
            [
                *(each.round.number, each.race.table, each.driver.name, name(each.team), each.grid),
                *(each.place or status.code, status.value, each.laps, each.reason, each.cause, each.out_order),
                *(name(each.stands_in_for), name(each.own_team), each.places_dropped or None, each.penalty_reason),
            ]
        ]
    columns = (
        *("round", "table", "driver", "team", "grid", "position", "status", "laps", "reason", "cause", "out_order"),
        *("stands_in_for", "own_team", "place_penalty", "penalty_reason"),
    )
    return ExportTable("Cancelled results", columns, rows)


def adjustments(season: Season) -> ExportTable:
    stored = season.adjustments.order_by("pk").values_list(
        "round__number", "driver__name", "team__name", "points", "reason"
    )
    rows: list[list[Cell]] = [
        [number, driver, team, as_decimal(exact(points)), reason] for number, driver, team, points, reason in stored
    ]
    return ExportTable("Adjustments", ("after_round", "driver", "team", "points", "reason"), rows)


def spends(season: Season) -> ExportTable:
    stored = Spend.objects.filter(race__round__season=season).order_by("race__round__number", "pk")
    rows = stored.values_list("race__round__number", "race__table", "kind", "driver__name", "team__name")
    return ExportTable("Spends", ("round", "table", "kind", "driver", "team"), list(rows))


def dice(season: Season) -> ExportTable:
    stored = Roll.objects.filter(race__round__season=season).order_by("race__round__number", "pk")
    values = stored.values_list("race__round__number", "race__table", "driver__name", "team__name", "value", "typed")
    rows: list[list[Cell]] = [[*roll[:5], yes_no(roll[5])] for roll in values]
    return ExportTable("Dice", ("round", "table", "driver", "team", "value", "typed"), rows)


def votes(season: Season) -> ExportTable:
    rows = season.votes.order_by("pk").values_list(
        "rule", "driver__name", "ayes", "electorate", "after_round__number", "kind"
    )
    return ExportTable("Votes", ("rule", "driver", "ayes", "electorate", "after_round", "kind"), list(rows))


def openings(season: Season) -> ExportTable:
    """What each driver and team brought to the season, with earlier spends already taken off."""
    state = league_state(season, 0)
    table = tables(season)
    rows = []
    for entry in table.record.facts.entries:
        opening = state.driver_opening(entry.driver)
        rows += _opening_rows("driver", table.roster.drivers[entry.driver].name, opening)
    for line in table.teams:
        opening = state.team_opening(line.team.pk)
        rows += _opening_rows("team", line.team.name, opening)
    return ExportTable("Opening", ("kind", "name", "two_years_ago", "last_year", "owed", "last_rank", "injured"), rows)


def _opening_rows(kind: str, holder: str, opening: Opening) -> list[list[Cell]]:
    amounts = map(as_decimal, (opening.two_years_ago, opening.last_year, opening.owed))
    return [] if opening == Opening() else [[kind, holder, *amounts, opening.last_rank, yes_no(opening.injured)]]
