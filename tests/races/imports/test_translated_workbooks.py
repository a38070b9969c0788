"""A workbook written in one language, and imported in any."""

import io
import shutil
import subprocess
from dataclasses import replace
from itertools import count

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.urls import reverse
from django.utils import translation
from python_calamine import CalamineWorkbook, SheetVisibleEnum

from league.exports import files, glossary
from league.exports.csv_writer import write_csv
from league.exports.labels import COLUMNS, SHEETS, TOPICS
from league.exports.xlsx_writer import write_xlsx
from league.models import Access
from league.services import adjustments, calendar, leagues, results, roster
from league.sheets.words import fold
from league.wording import words
from races.imports.job import RefusedError
from rules.championship.settings import SETTINGS
from rules.championship.terms import Cause, Status
from tests.league.api.conftest import client_of
from tests.races.imports.files import sample
from tests.races.imports.sheets import said
from tests.races.imports.workbooks import contents, eventful_season
from tests.support.club import Club
from tests.support.messages import says

pytestmark = pytest.mark.slow
OTHERS = ["fr", "pt-br"]


def sheet(tables, title):
    return next(table for table in tables if table.title == title)


def with_cells(tables, title, cells):
    """The workbook, with cells changed in the first row of one sheet."""
    table = sheet(tables, title)
    table.rows[0] = [cells.get(name, cell) for name, cell in zip(table.columns, table.rows[0], strict=True)]
    return write_xlsx(tables)


def rearranged(table, without=()):
    """With its columns back to front."""
    kept = [index for index, column in enumerate(table.columns) if column not in without][::-1]
    return replace(
        table, columns=[table.columns[at] for at in kept], rows=[[row[at] for at in kept] for row in table.rows]
    )


def imported(importer, content, league="copy"):
    report = importer(content, league=league, season="2028")
    assert (report.warnings, report.near_matches) == ([], [])
    return contents(importer.season(league, "2028"))


def downloaded(client, season, language, extension):
    path = reverse("export", args=[season.league.slug, season.slug, extension])
    workbook = client.get(path, headers={"Accept-Language": language}).content
    assert "Results" not in CalamineWorkbook.from_filelike(io.BytesIO(workbook)).sheet_names
    return workbook


@pytest.fixture
def season(club):
    return eventful_season(club)


@pytest.fixture
def every_ending(db):
    """A season with each status and each cause."""
    club = Club(field={f"Team {n}": [f"Car {n}a", f"Car {n}b"] for n in range(10)})
    names = iter(f"Car {n}{car}" for n in range(10) for car in "ab")
    cars = [club.finish(next(names), place) for place in (1, 2, 3)]
    cars += [club.finish(next(names), cause=cause, out_order=order) for order, cause in enumerate(Cause, 1)]
    others = (Status.UNPLACED, Status.NOT_CLASSIFIED, Status.DID_NOT_START, Status.DID_NOT_QUALIFY)
    cars += [replace(club.finish(next(names)), status=status) for status in others]
    results.record_result(club.race(1), cars, actor=None)
    results.penalise(club.race(1), club["Car 0a"], actor=None, disqualified=True, reason="Underweight")
    results.penalise(club.race(1), club["Car 0b"], actor=None, places=1, reason="Blocking")
    return club.season


def test_a_workbook_is_in_its_readers_words(season):
    tables = files.workbook(season, "fr")
    assert [table.title for table in tables[:4]] == ["Pilotes", "Écuries", "Course par course", "Résultats"]
    assert sheet(tables, "Course par course").columns[:4] == ["Place", "Pilote", "Écurie", "M1 +Spa"]
    assert {"Titulaire", "oui"} <= {*sheet(tables, "Plateau").rows[0]}
    assert {"Abd", "Abandon"} <= {cell for row in sheet(tables, "Résultats").rows for cell in row}
    assert sheet(tables, "Règles").rows[0][::2] == ["max_races", _label("max_races")]


def _label(key):
    with translation.override("fr"):
        return words(SETTINGS[key].label)


def test_every_sheet_and_column_has_a_label(season):
    tables = files.workbook(season)
    assert {table.title for table in tables} <= SHEETS.keys()
    assert {column for table in tables if table.title != "Race by race" for column in table.columns} <= COLUMNS.keys()


@pytest.mark.parametrize("language", OTHERS)
def test_no_label_gives_way_to_its_key_for_want_of_a_word_of_its_own(language):
    with translation.override(language):
        for topic, key, word in glossary.Glossary.of_the_reader().entries():
            assert fold(word) == fold(words(TOPICS[topic][key]))


@pytest.mark.parametrize(("language", "extension", "reader"), [("fr", "xlsx", "pt-br"), ("pt-br", "ods", "en-gb")])
def test_a_workbook_carries_the_whole_season_to_a_reader_of_another_language(
    season, importer, language, extension, reader
):
    workbook, expected = files.export(season, extension, language), contents(season)
    tabs = CalamineWorkbook.from_filelike(io.BytesIO(workbook)).sheets_metadata
    assert [tab.name for tab in tabs if tab.visible != SheetVisibleEnum.Visible] == ["Season"]
    with translation.override(reader):
        assert imported(importer, workbook) == expected
        assert not importer(workbook, season="2028").changed
        assert not importer(files.export(season, extension), league="copy", season="2028").changed


@pytest.mark.parametrize(("language", "extension"), [("fr", "xlsx"), ("pt-br", "ods")])
def test_the_command_imports_what_a_page_gave(season, client, importer, tmp_path, language, extension):
    path, printed = tmp_path / f"season.{extension}", io.StringIO()
    path.write_bytes(downloaded(client, season, language, extension))
    call_command("import_results", path, league="copy", season="2028", stdout=printed)
    assert "Imported" in printed.getvalue()
    assert contents(importer.season("copy", "2028")) == contents(season)


@pytest.mark.parametrize(("language", "extension"), [("fr", "ods"), ("pt-br", "xlsx")])
def test_the_api_imports_what_a_page_gave(season, client, importer, run_jobs, language, extension):
    file = SimpleUploadedFile(f"season.{extension}", downloaded(client, season, language, extension))
    api = client_of(Club("copy", field={}, rounds=0), Access.OWNER)
    started = api.post("/api/v1/leagues/copy/seasons/2028/imports/", {"file": file}, format="multipart")
    run_jobs()
    job = api.get(started.data["url"]).json()
    assert (job["state"], job["result"]["summary"].split()[0]) == ("done", "Imported")
    assert contents(importer.season("copy", "2028"))["Results"] == contents(season)["Results"]


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
@pytest.mark.parametrize(("language", "written", "saved"), [("fr", "ods", "xlsx"), ("pt-br", "xlsx", "ods")])
def test_it_survives_being_saved_by_libreoffice(season, importer, tmp_path, language, written, saved):
    (path := tmp_path / f"season.{written}").write_bytes(files.export(season, written, language))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run(["soffice", profile, "--headless", "--convert-to", saved, "--outdir", tmp_path, path], check=True)
    call_command("import_results", path.with_suffix(f".{saved}"), league="copy", season="2028", stdout=io.StringIO())
    assert contents(importer.season("copy", "2028")) == contents(season)


@pytest.mark.parametrize(
    "mistranslated",
    [
        lambda text: text[::-1],
        lambda text: "Season",
        lambda text: f"'[{text}]: {'/' * 5}{'long ' * 9}",
        lambda text: "",
    ],
    ids=["since corrected", "all alike", "unfit for a tab", "blank"],
)
def test_it_imports_whatever_the_catalog_said_when_it_was_written(season, importer, monkeypatch, mistranslated):
    with monkeypatch.context() as patch:
        patch.setattr(glossary, "words", lambda message: mistranslated(str(message)))
        workbook = files.export(season, "xlsx", "fr")
    assert imported(importer, workbook) == contents(season)


@pytest.mark.parametrize("language", ["en-gb", "fr"])
def test_columns_may_be_moved_and_those_for_reading_deleted(season, importer, language):
    gone = ("classified", "meaning", "total", "Classé", "Signification", "Total")
    workbook = write_xlsx([rearranged(table, gone) for table in files.workbook(season, language)])
    assert imported(importer, workbook) == contents(season)


def test_a_deleted_column_takes_nothing_from_the_record(season, importer):
    importer(files.export(season, "xlsx"), league="copy", season="2028")
    gone = (
        "Date",
        "Heure",
        "État",
        "Rôle",
        "Niveau",
        "Figure au classement",
        "Grille",
        "Tours",
        "Arrêtée",
        "Il y a deux ans",
    )
    workbook = write_xlsx([rearranged(table, gone) for table in files.workbook(season, "fr")])
    assert not importer(workbook, league="copy", season="2028").changed


@pytest.mark.parametrize(("title", "column"), [("Résultats", "Statut"), ("Ajustements", "Écurie"), ("Saison", "Clé")])
def test_a_deleted_column_that_would_change_the_record_is_named(season, importer, title, column):
    tables = [rearranged(table, [column]) if table.title == title else table for table in files.workbook(season, "fr")]
    (problem,) = importer.refused(write_xlsx(tables), season="2028").problems
    assert says(problem.message, "workbook.column_lost", sheet=title, column=column)


def test_names_that_spell_a_label_stay_names(club, importer):
    for old, new in (("Ada", "Abandon"), ("Bo", "retired"), ("Red", "Oui"), ("Blue", "yes")):
        roster.rename(club[old], new, actor=None)
    leagues.update_league(club.league, actor=None, name="Non", is_public=True, time_zone="UTC")
    calendar.update_round(club.run(1, "Abandon retired Cy").round, actor=None, name="Pilote")
    importer(files.export(club.season, "xlsx", "fr"), league="copy")
    assert contents(importer.season("copy")) == contents(club.season)


@pytest.mark.parametrize("typed", [("Abd", "abandon"), ("DNF", "retired"), ("Ab", "Abandonou")])
def test_an_edit_may_be_typed_in_any_language(club, importer, typed):
    club.run(1, "Ada Bo")
    cells = dict(zip(("Place", "Statut"), typed, strict=True))
    importer(with_cells(files.workbook(club.season, "fr"), "Résultats", cells), overwrite=True)
    assert "Ada" not in club.points()


def test_a_spoiled_cell_is_named_as_the_file_has_it(club, importer):
    workbook = with_cells(files.workbook(club.season, "fr"), "Calendrier", {"État": "bientôt"})
    (problem,) = importer.refused(workbook).problems
    assert problem.source == (2, "État", "bientôt", "Calendrier")
    assert str(problem.message) == "Expected one of: Prévue, Reportée, Annulée."


def test_a_result_that_has_lost_its_round_is_not_dropped(club, importer):
    calendar.update_round(club.run(1, "Ada Bo").round, actor=None, name="Harbour")
    workbook = with_cells(files.workbook(club.season, "fr"), "Résultats", {"Manche": None})
    assert (2, "Manche", "", "Résultats") in [
        each.source for each in importer.refused(workbook, league="copy").problems
    ]


def test_a_code_typed_beside_the_status_does_not_take_its_place(every_ending, importer):
    results_tab = sheet(files.workbook(every_ending, "fr"), "Résultats")
    results_tab.rows[-1][results_tab.columns.index("Classé")] = "NQ"
    assert outcome(importer, write_csv(results_tab), "copy") == ([], contents(every_ending)["Results"])


def test_an_edit_to_race_by_race_is_asked_about_in_the_files_words(club, importer):
    club.run(1, "Ada Bo")
    workbook = with_cells(files.workbook(club.season, "pt-br"), "Corrida a corrida", {"E1": "Ab"})
    assert importer.asks(workbook).cells == [{"line": 2, "column": "E1", "value": "Ab", "sheet": "Corrida a corrida"}]
    importer(workbook, answers={"race-by-race": "read"}, overwrite=True)
    assert "Ada" not in club.points()


def test_a_difference_is_worded_for_whoever_reads_the_report(club, importer):
    club.run(1, "Ada Bo")
    adjustments.adjust(club.season, -1, "Late", actor=None, driver=club["Ada"])
    workbook = with_cells(files.workbook(club.season, "pt-br"), "Ajustes", {"Pontos": "-4,5"})
    (difference,) = importer.asks(workbook).differences
    parts = (difference.where, difference.who, difference.after)
    assert [str(part) for part in parts] == ["Adjustments", "Ada, R1, Late", "points: -4.5"]
    with translation.override("fr"):
        assert [" ".join(words(part).split()) for part in parts] == ["Ajustements", "Ada, M1, Late", "Points : -4,5"]


def test_without_its_hidden_sheet_it_is_read_by_todays_words_or_not_at_all(season, importer):
    tables = [table for table in files.workbook(season, "pt-br") if not table.hidden]
    assert imported(importer, write_xlsx(tables)) == contents(season)
    renamed = [replace(table, title="Correções") if table.title == "Ajustes" else table for table in tables]
    assert says(said(importer.refused(write_xlsx(renamed)).problems), "workbook.glossary_lost")


def test_a_release_that_knows_no_glossary_finds_no_format_that_it_can_read(club):
    assert sheet(files.workbook(club.season, "fr"), "Season").rows[0][:2] == ["pitwall_workbook", "2-translated"]


def outcome(importer, content, league, **options):
    """What a file brings into a new league, or why it is refused."""
    try:
        report = importer(content, league=league, **options)
    except RefusedError as refusal:
        return [each.message.id for each in refusal.report.problems], [each.key for each in refusal.report.questions]
    return [each.message.id for each in report.warnings], contents(importer.season(league))["Results"]


def pasted(table):
    rows = (table.columns, *table.rows)
    return "\n".join("\t".join("" if cell is None else str(cell) for cell in row) for row in rows)


@pytest.mark.parametrize("source", ["season", "every_ending"])
def test_one_tab_alone_reads_as_the_english_one_does(request, importer, source):
    """If a corrected translation fails here, add its word to league/sheets/words.py, and keep the old one."""
    season = request.getfixturevalue(source)
    options, leagues = {"settings": season.rules.settings()}, (f"copy-{number}" for number in count())
    for english, french, portuguese in zip(
        *(files.workbook(season, each) for each in ("en-gb", *OTHERS)), strict=False
    ):
        expected = outcome(importer, write_csv(english), next(leagues), **options)
        for content in (write_csv(french), pasted(portuguese)):
            assert outcome(importer, content, next(leagues), **options) == expected, english.title
        # A grid of places cannot show that a round had two tables, as one of `season` has.
        holds_results = english.title == "Results" or (english.title, source) == ("Race by race", "every_ending")
        assert (expected[0] == []) == holds_results, english.title


@pytest.mark.parametrize("name", ["workbook-fr.xlsx", "results-tab-fr.csv", "results-tab-pt-br.csv"])
def test_files_in_the_words_of_the_first_translations_still_import(every_ending, importer, name):
    assert outcome(importer, sample(name), "copy") == ([], contents(every_ending)["Results"])
