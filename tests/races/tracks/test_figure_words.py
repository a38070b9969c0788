"""The game's figures are shown and typed in the reader's language, and stored in English."""

import re

import pytest
from django.utils import translation

from league.models import Access
from league.wording import api_words, words
from races.tracks.services import set_overrides
from rules.championship.terms import Game
from rules.figure_words import figure_in_words, figure_label
from rules.games import engine_for
from tests.races.simulation.clubs import racing_club
from tests.support.messages import refused

FIGURES = "/leagues/club/2026/figures/"
COCKPIT = {"event.lap": "Tires2;brakes 1", "event.braking": "NONE", "race.finish_order": "Distance"}


@pytest.fixture
def club(db, client, request):
    club = racing_club(game=getattr(request, "param", Game.COCKPIT_F1))
    client.force_login(club.member(Access.ORGANISER))
    return club


def shown(client, language):
    return client.get(FIGURES, headers={"accept-language": language}).context["form"]


def send(client, typed, language):
    return client.post(FIGURES, typed, headers={"accept-language": language})


def stored(club):
    club.season.refresh_from_db()
    return club.season.overrides


@pytest.mark.parametrize("game", Game)
def test_no_standard_figure_is_left_in_its_typed_english(game):
    said = [figure_in_words(figure.value) for figure in engine_for(game).figures({})]
    assert [each for each in said if isinstance(each, str) and re.search("[a-z]", each)] == []


@pytest.mark.parametrize("game", Game)
def test_a_figures_label_is_found_by_its_key_alone(game):
    assert all(figure_label(figure.key) == figure.label for figure in engine_for(game).figures({}))


def test_wear_is_worded_however_it_was_typed():
    with translation.override("pt-br"):
        assert words(figure_in_words("Tires1; brakes  2")) == "Pneus 1, Freios 2"
        assert words(figure_in_words("1-3: 2, 4-20: 3")) == "1-3: 2, 4-20: 3"


def test_the_page_has_menus_and_the_readers_words(club, client):
    form = shown(client, "fr")
    assert form.fields["race.whole_laps"].choices == [("yes", "oui"), ("no", "non")]
    assert (form["event.braking"].value(), form["event.skid"].value()) == ("Pneus 1, Freins 1", "néant")


@pytest.mark.parametrize(("shown_in", "sent_in"), [("fr", "fr"), ("fr", "pt-br"), ("pt-br", "en-gb")])
def test_a_form_sent_as_it_was_shown_changes_nothing(club, client, shown_in, sent_in):
    set_overrides(club.season, COCKPIT, actor=None)
    last = club.last_change
    assert send(client, {field.name: field.value() for field in shown(client, shown_in)}, sent_in).status_code == 302
    assert (stored(club), club.last_change) == (COCKPIT, last)


@pytest.mark.parametrize("club", [Game.FORMULE_DE], indirect=True)
@pytest.mark.parametrize(("typed", "chosen"), [("0", "off"), ("No", "off"), ("true", "on")])
def test_a_switchs_menu_shows_it_however_it_was_spelled(club, client, typed, chosen):
    set_overrides(club.season, {"spin": typed}, actor=None)
    assert shown(client, "fr")["spin"].value() == chosen


@pytest.mark.parametrize(
    ("typed", "english"),
    [
        ("pneus 2; FREINS1", "tyres 2, brakes 1"),
        ("suspensao 3, aileron 1", "suspension 3, spoiler 1"),
        ("tyres 2, brakes 1", "tyres 2, brakes 1"),
        ("neant", "none"),
    ],
)
def test_words_of_any_language_are_stored_in_english(club, client, typed, english):
    send(client, {"event.lap": typed, "race.whole_laps": "no"}, "fr")
    assert stored(club) == {"event.lap": english, "race.whole_laps": "no"}


@pytest.mark.parametrize("typed", ["pneus -1", "pneus 1,5", "volant 1", "Pneus 1, Pneus 2"])
def test_a_refusal_is_in_the_readers_language(club, client, typed):
    (error,) = send(client, {"event.lap": typed}, "fr").context["form"].errors["event.lap"]
    assert (typed in error, "Pneus 1, Freins 2" in error, stored(club)) == (True, True, {})
    assert not re.search(r"tyres|none|event\.lap", error)


def test_a_program_is_told_the_key_and_the_words_that_it_may_send():
    with refused("figure.wear") as caught:
        engine_for(Game.COCKPIT_F1).figures({"event.lap": "pneus 1"})
    with translation.override("fr"):
        assert re.match(r"event\.lap.*none.*tyres 1, brakes 2", api_words(caught.value.message))
