"""The files that a season can be saved as."""

from collections.abc import Callable

from django.conf import settings
from django.utils import translation
from django.utils.text import slugify

from league.exports import record_tables, season_tables
from league.exports.csv_writer import write_csv
from league.exports.glossary import translated
from league.exports.labels import SHEETS
from league.exports.table import ExportTable, Say
from league.models import Season
from league.wording import words
from rules.errors import MalformedError
from rules.messages import Message

CONTENT_TYPES = {
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "ods": "application/vnd.oasis.opendocument.spreadsheet",
    "csv": "text/csv; charset=utf-8",
}
# Each has a CSV address by this name.
TABLES: dict[str, Callable[[Season], ExportTable]] = {
    "drivers": season_tables.drivers,
    "teams": season_tables.teams,
    "race-by-race": season_tables.race_by_race,
    "results": season_tables.results,
    "balances": season_tables.balances,
    "accidents": season_tables.accidents,
    "calendar": record_tables.calendar,
}
TABLE_TITLES = {name: label for title, label in SHEETS.items() if (name := slugify(title)) in TABLES}


def workbook(season: Season, language: str = settings.LANGUAGE_CODE) -> list[ExportTable]:
    """The sheets that people read, then those of the record that have anything in them."""
    if language == settings.LANGUAGE_CODE:
        return _sheets(season, str)
    with translation.override(language):
        return translated(_sheets(season, words), season.game)


def _sheets(season: Season, say: Say) -> list[ExportTable]:
    with_notes = {"drivers": season_tables.drivers(season, say=say), "teams": season_tables.teams(season, say=say)}
    for_reading = {name: with_notes.get(name) or table(season) for name, table in TABLES.items()}
    record = (
        record_tables.field(season),
        record_tables.cancelled_results(season),
        record_tables.adjustments(season),
        record_tables.spends(season),
        record_tables.votes(season),
        record_tables.dice(season),
        record_tables.openings(season),
        record_tables.races(season),
        record_tables.colours(season),
        record_tables.figures(season),
        record_tables.rules(season, say),
        record_tables.about(season, for_reading["race-by-race"]),
    )
    return [*for_reading.values(), *(sheet for sheet in record if sheet.rows)]


def export(season: Season, extension: str, language: str = settings.LANGUAGE_CODE) -> bytes:
    """The whole season as a workbook in a language, or its long results as CSV, which is always in English."""
    # The writers are imported here because most processes never need them.
    if extension == "xlsx":
        from league.exports.xlsx_writer import write_xlsx

        return write_xlsx(workbook(season, language))
    if extension == "ods":
        from league.exports.ods_writer import write_ods

        return write_ods(workbook(season, language))
    if extension == "csv":
        return write_csv(season_tables.results(season))
    raise MalformedError(Message("export.extension", "The file's name must end in .xlsx, .ods or .csv."))
