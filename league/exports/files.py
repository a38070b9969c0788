"""The files that a season can be saved as."""

from collections.abc import Callable

from league.exports import record_tables, season_tables
from league.exports.csv_writer import write_csv
from league.exports.table import Table
from league.models import Season
from rules.errors import MalformedError

CONTENT_TYPES = {
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "ods": "application/vnd.oasis.opendocument.spreadsheet",
    "csv": "text/csv; charset=utf-8",
}
# Each has a CSV address by this name.
TABLES: dict[str, Callable[[Season], Table]] = {
    "drivers": season_tables.drivers,
    "teams": season_tables.teams,
    "race-by-race": season_tables.grid,
    "results": season_tables.results,
    "balances": season_tables.balances,
    "accidents": season_tables.accidents,
    "calendar": record_tables.calendar,
}
_RECORD = (
    record_tables.field,
    record_tables.adjustments,
    record_tables.spends,
    record_tables.votes,
    record_tables.dice,
    record_tables.openings,
    record_tables.races,
    record_tables.colours,
    record_tables.figures,
    record_tables.rules,
    record_tables.about,
)


def workbook(season: Season) -> list[Table]:
    """The sheets that people read, then those of the record that have anything in them."""
    record = (build(season) for build in _RECORD)
    return [*(build(season) for build in TABLES.values()), *(table for table in record if table.rows)]


def export(season: Season, extension: str) -> bytes:
    """The whole season as a workbook, or its long results as CSV."""
    # The writers are imported here because most processes never need them.
    if extension == "xlsx":
        from league.exports.xlsx_writer import write_xlsx

        return write_xlsx(workbook(season))
    if extension == "ods":
        from league.exports.ods_writer import write_ods

        return write_ods(workbook(season))
    if extension == "csv":
        return write_csv(season_tables.results(season))
    raise MalformedError("The file's name must end in .xlsx, .ods or .csv.")
