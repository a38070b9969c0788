"""A season exported, and imported where nothing of it is known."""

from fractions import Fraction

import pytest

from league.exports import files
from league.exports.files import export
from league.exports.xlsx_writer import write_xlsx
from league.models import Race, Round
from league.services import accidents, adjustments, calendar, leagues, results, roster
from league.services.leaving import leave
from rules.championship.terms import Session
from tests.races.imports.files import sample
from tests.races.imports.sheets import said
from tests.races.imports.workbooks import contents, eventful_season
from tests.support.club import Club
from tests.support.messages import says

pytestmark = pytest.mark.slow


@pytest.fixture
def season(club):
    return eventful_season(club)


@pytest.mark.parametrize("extension", ["xlsx", "ods"])
def test_a_workbook_carries_the_whole_season(season, importer, extension):
    workbook = files.export(season, extension)
    report = importer(workbook, league="copy", season="2028")
    assert (report.warnings, report.near_matches) == ([], [])
    assert contents(importer.season("copy", "2028")) == contents(season)
    assert "=1+1" in importer.drivers(league="copy", season="2028")
    assert not importer(workbook, league="copy", season="2028").changed


@pytest.mark.parametrize("extension", ["xlsx", "csv"])
def test_an_export_imported_into_its_own_season_changes_nothing(season, importer, extension):
    assert not importer(files.export(season, extension), season="2028").changed


def test_the_long_csv_carries_every_result(season, importer):
    importer(files.export(season, "csv"), league="copy", season="2028", settings=season.rules.settings())
    assert contents(importer.season("copy", "2028"))["Results"] == contents(season)["Results"]


def test_a_season_with_no_results_carries_its_field_and_calendar(club, importer):
    importer(files.export(club.season, "xlsx"), league="copy")
    assert (len(importer.drivers(league="copy")), importer.season("copy").rounds.count()) == (8, 4)


@pytest.mark.parametrize("extension", ["xlsx", "ods"])
def test_a_workbook_carries_leavings_and_a_later_one_brings_more(club, importer, extension):
    club.run(1, "Ada Bo")
    for name, after, replacement in (("Ada", 1, "Zed"), ("Cy", 0, "")):
        leave(club.season.entries.get(driver=club[name]), after, actor=None, replacement=replacement)
        importer(files.export(club.season, extension), league="copy")
    copied = importer.season("copy").entries.exclude(leaves_after=None, joins_after=None)
    assert set(copied.values_list("driver__name", "leaves_after", "joins_after")) == {
        ("Ada", 1, None),
        ("Zed", None, 1),
        ("Cy", 0, None),
    }


def edited(season, sheet, **cells):
    """The season's workbook, with cells changed in the first row of one sheet."""
    tables = files.workbook(season)
    table = next(table for table in tables if table.title == sheet)
    table.rows[0] = [cells.get(name, cell) for name, cell in zip(table.columns, table.rows[0], strict=True)]
    return write_xlsx(tables)


@pytest.mark.parametrize(
    ("sheet", "cells", "where"),
    [
        ("Accidents", {"first_roll": "many"}, (2, "first_roll", "many", "Accidents")),
        ("Accidents", {"first_roll": 21}, (None, "", "", "Accidents")),
        ("Spends", {"round": 9}, (2, "round", "9", "Spends")),
        ("Calendar", {"state": "maybe"}, (2, "state", "maybe", "Calendar")),
        ("Colours", {"colour": "red"}, (2, "", "", "Colours")),
    ],
)
def test_a_spoiled_cell_refuses_the_workbook(season, importer, sheet, cells, where):
    assert where in [each.source for each in importer.refused(edited(season, sheet, **cells), league="copy").problems]


def test_a_workbook_of_a_later_format_is_refused(club, importer):
    assert says(said(importer.refused(edited(club.season, "Season", value="3")).problems), "workbook.newer")


def test_a_workbook_of_the_first_format_imports_whole_into_a_private_league(importer):
    report = importer(sample("workbook-format-1.xlsx"))
    scorers = {name: points for name, points in importer.drivers().items() if points}
    assert scorers == {"Ada": 24, "Bo": Fraction(35, 2), "Cy": 13, "Flo": 6, "Ed": 4, "Di": 3}
    season = importer.season()
    assert (season.votes.count(), season.rounds.get(number=3).races.get().accidents.count()) == (1, 1)
    assert (season.league.is_public, says(report.notices, "import.older_workbook")) == (False, True)


@pytest.mark.parametrize("extension", ["xlsx", "ods"])
def test_a_cancelled_rounds_results_count_again_when_it_is_put_back_in_the_copy(club, importer, extension):
    club.run(1, "Ada Bo")
    results.penalise(club.run(2, "Cy Di Bo", retired="Ed"), club["Cy"], actor=None, places=1, reason="Blocking")
    calendar.set_round_state(club.round(2), Round.State.CANCELLED, actor=None)
    workbook = export(club.season, extension)
    importer(workbook, league="copy")
    assert (importer.drivers(league="copy")["Di"], importer(workbook, league="copy").changed) == (0, False)
    calendar.set_round_state(importer.season("copy").rounds.get(number=2), Round.State.SCHEDULED, actor=None)
    assert {"Di": 10, "Cy": 6, "Bo": 10}.items() <= importer.drivers(league="copy").items()


def test_an_edit_to_race_by_race_is_read_or_left_out_but_never_passed_over(club, importer):
    club.run(1, "Ada Bo")
    workbook = edited(club.season, "Race by race", R1="DNF")
    question = importer.asks(workbook)
    assert question.cells == [{"line": 2, "column": "R1", "value": "DNF", "sheet": "Race by race"}]
    assert not importer(workbook, answers={"race-by-race": "ignore"}).changed
    importer(workbook, answers={"race-by-race": "read"})
    assert "Ada" not in club.points()


def test_an_edit_to_results_is_read_and_race_by_race_need_not_follow(club, importer):
    club.run(1, "Ada Bo")
    importer(edited(club.season, "Results", position="DNF", status="retired"), overwrite=True)
    assert "Ada" not in club.points()


def test_an_old_workbook_loses_nothing_that_was_done_since(season, club, importer):
    workbook = export(season, "xlsx")
    adjustments.adjust(season, 2, "Hosted the night", actor=None, driver=club["Di"])
    accidents.record_accident(club.race(2, 2), club["Di"], Session.RACE, (15, None), actor=None)
    roster.rename(club["Ada"], "Countess", actor=None)
    before = contents(season)
    assert {str(each.where) for each in importer(workbook, season="2028").behind} == {"Adjustments", "Accidents"}
    assert contents(season) == before


def test_a_workbooks_other_sheets_are_merged_like_its_results(club, importer):
    club.run(1, "Ada Bo")
    adjustments.adjust(club.season, -1, "Late", actor=None, driver=club["Ada"])
    workbook = edited(club.season, "Adjustments", points=-4)
    club.set(points="9,6")
    assert {each.key for each in importer.refused(workbook).questions} == {
        "answers:sheet-rules",
        "answers:sheet-adjustments",
    }
    importer(workbook, answers={"sheet-rules": "pitwall", "sheet-adjustments": "file"})
    assert (club.points()["Ada"], importer(workbook).changed) == (5, False)


@pytest.mark.parametrize("is_public", [True, False])
def test_a_league_made_from_a_workbook_is_as_public_as_the_one_that_it_came_from(importer, is_public):
    club = Club(is_public=is_public)
    workbook = export(club.season, "xlsx")
    leagues.update_league(club.league, actor=None, name="Club", is_public=True, time_zone="UTC")
    report = importer(workbook, league="copy")
    assert importer.season("copy").league.is_public == is_public
    assert says(report.notices, "league.made_public" if is_public else "import.private_workbook")


@pytest.mark.parametrize(("theirs", "ours"), [("pt-br", "pt-br"), ("FR", "fr"), ("it", "en-gb"), ("", "en-gb")])
def test_a_league_made_from_a_workbook_has_its_language_or_else_english(importer, theirs, ours):
    season = Club().season
    season.league.language = theirs
    importer(export(season, "xlsx"), league="copy")
    assert importer.season("copy").league.language == ours


def test_a_private_leagues_season_is_not_published_unasked(importer):
    workbook = export(Club("secret", is_public=False).season, "xlsx")
    Club()
    assert importer.asks(workbook, season="2027", overwrite=True).key == "answers:publish"
    assert importer(workbook, season="2027", answers={"publish": "yes"}).changed
    assert says(importer("Ada\nBo", league="new").notices, "league.private_like_others")


def test_a_simulated_result_is_still_marked_after_a_round_trip(club, importer):
    club.run(1, "Ada Bo", source=Race.Source.SIMULATED)
    importer(export(club.season, "xlsx"), league="other")
    assert Race.objects.get(round__season__league__slug="other", round__number=1).source == "simulated"


@pytest.mark.parametrize(
    ("cells", "question"), [({"team": "Red."}, "teams:Red."), ({"driver": "Ada."}, "drivers:Ada.")]
)
def test_a_name_mistyped_in_a_workbooks_results_is_a_question_in_a_new_league_too(club, importer, cells, question):
    club.run(1, "Ada Bo Cy Di")
    refused = importer.refused(edited(club.season, "Results", **cells), league="copy")
    assert question in [each.key for each in refused.questions]


def test_the_names_that_a_workbook_lists_are_not_taken_for_each_other(club, importer):
    for old, new in (("Ada", "Maria"), ("Cy", "Mario"), ("Red", "Team A"), ("Blue", "Team B")):
        roster.rename(club[old], new, actor=None)
    club.run(1, "Maria Bo")
    club.run(2, "Mario Di")
    assert importer(files.export(club.season, "xlsx"), league="copy").near_matches == []


@pytest.mark.slow
@pytest.mark.parametrize("league", ["club", "copy"])
@pytest.mark.parametrize(
    ("sheet", "kind", "slip", "name"),
    [
        ("Field", "team", "Scarlet Arows", "Scarlet Arrows"),
        ("Field", "driver", "Adda", "Ada"),
        ("Colours", "team", "Scarlet Arows", "Scarlet Arrows"),
        ("Adjustments", "driver", "Adda", "Ada"),
    ],
)
def test_a_name_mistyped_on_another_sheet_is_a_question(club, importer, league, sheet, kind, slip, name):
    roster.rename(club["Red"], "Scarlet Arrows", actor=None)
    club.run(1, "Ada Bo Cy Di")
    adjustments.adjust(club.season, -1, "Late", actor=None, driver=club["Ada"])
    workbook, before = edited(club.season, sheet, **{kind: slip}), contents(club.season)
    question = importer.refused(workbook, league=league).questions[0]
    assert (question.key, [value for value, _ in question.options]) == (f"{kind}s:{slip}", [name, slip])
    assert question.cells == [{"line": 2, "column": kind, "value": slip, "sheet": sheet}]
    importer(workbook, league=league, **{f"{kind}s": {slip: name}})
    after = contents(importer.season(league))
    assert [after[title] for title in ("Field", "Colours")] == [before[title] for title in ("Field", "Colours")]


@pytest.mark.slow
def test_a_team_mistyped_in_the_field_before_any_race_is_a_question(club, importer):
    assert importer.asks(edited(club.season, "Field", team="Red."), league="copy").key == "teams:Red."
