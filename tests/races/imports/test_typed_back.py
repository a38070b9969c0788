"""Whatever a French or Portuguese page shows can be pasted or typed back."""

from datetime import date

import pytest
from django.utils import translation

from league.local_formats import local_date, local_ordinal
from league.models import Result
from league.sheets.cells import Cell
from league.sheets.roles import ColumnRole
from league.sheets.words import CAUSES, MEANINGS, fold
from league.wording import words
from races.imports.reading.labels import label_of
from rules.championship.terms import Cause, Status


@pytest.fixture(params=["fr", "pt-br"])
def language(request):
    with translation.override(request.param):
        yield request.param


def outcomes():
    return {each.driver.name: each.place or each.status for each in Result.objects.select_related("driver")}


def test_every_status_and_its_abbreviation_is_read(language):
    assert {Cell(words(label)).meaning: label for label in MEANINGS.values()} == MEANINGS
    coded = [each for each in Status if each.code]
    assert [Cell(words(each.abbreviation)).meaning for each in coded] == coded


def test_every_cause_is_read(language):
    assert [CAUSES.get(fold(words(each.message))) for each in Cause] == list(Cause)


def test_a_column_headed_as_the_preview_names_it_is_read_as_that(language):
    no_header = {ColumnRole.IGNORE, ColumnRole.FLAG, ColumnRole.RESULTS, ColumnRole.ACROSS}
    roles = [each for each in ColumnRole if each not in no_header]
    headers = {words(each.message): each for each in roles}
    assert {header: Cell(header).heading.role for header in headers} == headers


def test_every_ordinal_is_read(language):
    for of in ("place", "gear"):
        assert [Cell(local_ordinal(place, of)).place for place in range(1, 30)] == list(range(1, 30))


@pytest.mark.parametrize("style", ["day", "long_day", "date", "long_date", "short_date"])
def test_every_date_is_read_alone_and_beside_a_race(language, style):
    for day in (date(2000, month, number) for month in range(1, 13) for number in (1, 2, 3, 4, 5, 6, 28)):
        written = local_date(day, style)
        assert Cell(written).days == (day, day), written
        label = label_of(f"Harbour ({written})")
        assert (label.name, label.date.days) == ("Harbour", (day, day)), written


@pytest.mark.parametrize(
    "text", ["samedi 13/03/2027", "sáb., 13/03/2027", "segunda-feira, 13/03/2027", "le 13 mars 2027"]
)
def test_a_date_after_its_weekday_is_read(text):
    assert Cell(text).dates[0] == date(2027, 3, 13)


@pytest.mark.parametrize("text", ["Manche 3", "M3", "3e manche", "Manche 3 sur 8", "Etapa 3 de 8", "E3", "3ª etapa"])
def test_a_round_is_known_by_its_number(text):
    assert label_of(text)[:2] == (3, "")


@pytest.mark.parametrize("text", ["4,5", "4,5 pts", "4,5\xa0points", "4,5 pontos", "+4,5"])
def test_points_may_have_a_decimal_comma(text):
    assert Cell(text).number == 4.5


@pytest.mark.parametrize(
    "text",
    [
        "1er Ada\n2e Bo\nAbd Cy\nAbd Di\nNP Ed",
        "Manche 1\xa0: Harbour\n1er\xa0: Ada\n2e\xa0: Bo\nAbandons\xa0: Cy et Di\nEd (Non partant)",
        "Ordre d’arrivée\nAda\nBo\nCy (Abandon)\nDi (Abd)\nEd (NP)",
        "1º Ada\n2º Bo\nAb Cy\nAb Di\nNL Ed",
        "Etapa 1\n1º lugar: Ada\n2º lugar: Bo\nAbandonos: Cy e Di\nEd (Não largou)",
        "Ordem de chegada\nAda\nBo\nCy (Ab)\nDi - Ab\nEd (NL)",
        "Place\tPilote\tÉcurie\tPts\n1er\tAda\tRed\t10\n2e\tBo\tRed\t6\nAbd\tCy\tBlue\t0\nAbd\tDi\tBlue\t0\nNP\tEd\tTan\t0",
        "Posição;Piloto;Equipe;Pontos\n1º;Ada;Red;10,0\n2º;Bo;Red;6,0\nAb;Cy;Blue;0\nAb;Di;Blue;0\nNL;Ed;Tan;0",
    ],
)
def test_a_result_as_a_page_or_a_chat_has_it_is_imported(importer, text):
    importer(text)
    assert outcomes() == {"Ada": 1, "Bo": 2, "Cy": Status.RETIRED, "Di": Status.RETIRED, "Ed": Status.DID_NOT_START}


@pytest.mark.parametrize("text", ["Ada 1º\nAb Quill 2º", "Ada\nAb Quill", "1. Ada\n2. Ab Quill"])
def test_a_driver_called_ab_has_not_retired(importer, text):
    importer(text)
    assert outcomes() == {"Ada": 1, "Ab Quill": 2}


@pytest.mark.parametrize(
    "header",
    ["Pos\tPilote\tM1\tM2\tVict.\tDép.\tMoy\tAj.\tPts", "Pos\tPiloto\tE1\tE2\tVit.\tLarg.\tMéd\tAj.\tPts"],
)
def test_only_the_races_of_a_pasted_table_of_standings_are_races(importer, header):
    rows = ["1\tAda\t1\t1\t2\t2\t10\t-1,5\t18,5", "2\tBo\t2\t3\t0\t2\t5\t\t10", "3\tCy\tAb\t2\t0\t2\t3\t\t6"]
    assert len(importer("\n".join([header, *rows])).rounds) == 2
    assert importer.drivers() == {"Ada": 18.5, "Bo": 10, "Cy": 6}
