import re

import pytest
from django.utils import translation

from league.wording import words
from races.tracks.figure_words import figure_in_words
from races.tracks.forms import FiguresForm
from rules.championship.terms import Game
from rules.games import engine_for


@pytest.mark.parametrize("game", Game)
def test_no_standard_figure_is_left_in_its_typed_english(game):
    said = [figure_in_words(figure.value) for figure in engine_for(game).figures({})]
    assert [each for each in said if isinstance(each, str) and re.search("[a-z]", each)] == []


def test_wear_is_worded_however_it_was_typed():
    with translation.override("pt-br"):
        assert words(figure_in_words("Tires1; brakes  2")) == "Pneus 1, Freios 2"
        assert words(figure_in_words("1-3: 2, 4-20: 3")) == "1-3: 2, 4-20: 3"


@pytest.mark.parametrize(("language", "explained"), [("en-gb", False), ("fr", True)])
def test_the_form_keeps_the_typed_words_and_explains_them_in_another_language(language, explained):
    figures = engine_for(Game.COCKPIT_F1).figures({})
    with translation.override(language):
        field = FiguresForm(None, figures, figures).fields["event.lap"]
    assert (field.initial, "Pneus 1" in field.help_text, "tyres 1" in field.help_text) == (
        "tyres 1",
        explained,
        explained,
    )
