"""A file that holds several seasons."""

from league.models import Change, League
from league.selectors.seasons import seasons_in_order
from league.services.undo import undo
from tests.races.imports.files import xlsx
from tests.races.imports.sheets import said, wide
from tests.support.messages import says


def tabs(**years):
    return xlsx(
        **{f"Season {year[1:]}": [line.split(",") for line in text.splitlines()] for year, text in years.items()}
    )


YEARS = tabs(y2025=wide("Bo Ada", "Bo Cy"), y2024=wide("Ada Bo", "Ada Cy"))


def seasons():
    return [(each.slug, each.closed) for each in seasons_in_order(League.objects.get())]


def test_a_tab_a_year_comes_in_at_once_with_the_past_closed_and_is_undone_as_one(importer):
    report = importer(YEARS, season="")
    assert seasons() == [("2024", True), ("2025", False)]
    assert [(each.name, each.leader) for each in report.seasons] == [("2024", "Ada"), ("2025", "Bo")]
    assert not importer(YEARS, season="").changed
    undo(Change.objects.first(), actor=None)
    assert seasons() == []


def test_past_seasons_go_before_the_one_that_is_running(club, importer):
    importer(YEARS, season="")
    assert seasons() == [("2024", True), ("2025", True), ("2026", False)]


def test_one_season_finds_its_own_tab(importer):
    importer(YEARS, season="2025")
    assert (seasons(), importer.drivers(season="2025")["Bo"]) == ([("2025", False)], 20)


def test_each_season_has_its_own_questions_and_a_closed_one_is_said_to_be(importer):
    importer(YEARS, season="")
    fewer = tabs(y2025=wide("Bo Ada", "Bo Cy"), y2024=wide("Ada", "Ada Cy Bo"))
    assert importer.asks(fewer, season="").key == "answers:2024/round-1"
    assert says(importer(fewer, season="", answers={"2024/round-1": "file"}).notices, "import.season_closed")


def test_a_file_that_names_no_season_needs_one(importer):
    assert says(said(importer.refused("Ada\nBo", season="").problems), "import.no_season")
    assert not League.objects.exists()
