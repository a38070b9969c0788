"""Plurals, ordinals, decimals and dates in each language."""

from datetime import UTC, date, datetime
from fractions import Fraction

import pytest
from django.template import Context, Template
from django.utils import timezone, translation

from league.local_formats import local_date
from league.templatetags.pitwall import in_points
from league.wording import words
from rules.messages import Day, Listed, Message, Ordinal, from_json, to_json


def in_each_language(say):
    said = []
    for language in ("en-gb", "fr", "pt-br"):
        with translation.override(language):
            said.append(say().replace("\N{NO-BREAK SPACE}", " "))
    return said


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        (Ordinal(1), ["1st", "1er", "1º"]),
        (Ordinal(2), ["2nd", "2e", "2º"]),
        (Ordinal(3), ["3rd", "3e", "3º"]),
        (Ordinal(11), ["11th", "11e", "11º"]),
        (Ordinal(21), ["21st", "21e", "21º"]),
        (Ordinal(1, "gear"), ["1st", "1re", "1ª"]),
        (Ordinal(6, "gear"), ["6th", "6e", "6ª"]),
        (Fraction(9, 2), ["4.5", "4,5", "4,5"]),
        (2027, ["2027"] * 3),
        (Day("2027-03-14"), ["14 Mar 2027", "14 mars 2027", "14 de mar. de 2027"]),
        (Listed(["Ada", "Bo", "Cy"]), ["Ada, Bo and Cy", "Ada, Bo et Cy", "Ada, Bo e Cy"]),
    ],
)
def test_a_parameter_is_stored_as_data_and_said_in_the_readers_way(said, expected):
    stored = to_json(Message("test.it", "{it}", it=said))
    assert in_each_language(lambda: words(from_json(stored))) == expected


@pytest.mark.parametrize(
    ("points", "expected"),
    [
        (0, ["0 points", "0 point", "0 ponto"]),
        (1, ["1 point", "1 point", "1 ponto"]),
        (Fraction(3, 2), ["1.5 points", "1,5 point", "1,5 ponto"]),
        (2, ["2 points", "2 points", "2 pontos"]),
        (Fraction(5, 2), ["2.5 points", "2,5 points", "2,5 pontos"]),
    ],
)
def test_a_count_takes_the_form_that_its_language_gives_it(points, expected):
    assert in_each_language(lambda: in_points(points)) == expected


def test_a_date_in_full():
    assert in_each_language(lambda: local_date(date(2027, 3, 14), "long_date")) == [
        "14 March 2027",
        "14 mars 2027",
        "14 de março de 2027",
    ]


def test_a_moment_is_shown_on_the_pages_clock():
    page, context = (
        Template('{{ at|local_date:"short_date" }}'),
        Context({"at": datetime(2027, 3, 14, 23, 30, tzinfo=UTC)}),
    )
    with timezone.override("Europe/Paris"):
        assert page.render(context) == "15 Mar, 00:30"
