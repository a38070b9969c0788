"""One race, read in three languages. It is stored once, whoever moved last."""

import re

import pytest
from django.utils import translation
from playwright.sync_api import expect

from rules.championship.terms import Game
from tests.races.live.conftest import OnlineRace, cheapest, online_club
from tests.support.browser import assert_accessible, assert_fits

LANGUAGES = ("en-gb", "fr", "pt-br")
GAMES = (Game.FORMULE_DE, Game.COCKPIT_F1)
GEOMETRY = re.compile(r' (?:viewBox|d|x|y|cx|cy|transform|points|data-car-size|max|data-step)="([^"]*)"')


def read(race, name, language):
    return race.client(name).get(race.url, {"since": 0}, headers={"Accept-Language": language}).json()


def drive_off_the_grid(race):
    """Plays until a person is on the track, in gear, and is asked for a move."""
    for _ in range(30):
        state = race.state()
        if state["turn"]["kind"] in ("gear", "move") and race.live.steps.filter(by="person").count() > 7:
            return
        race.move()
    pytest.fail("nobody was asked for a move")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "titles", "parts"),
    [
        (
            Game.FORMULE_DE,
            ("Fit the car", "Équipez la voiture", "Prepare o carro"),
            ("Fuel", "Consommation", "Combustível"),
        ),
        (
            Game.COCKPIT_F1,
            ("Choose your tyres", "Choisissez vos pneus", "Escolha os seus pneus"),
            ("Spoiler", "Aileron", "Spoiler"),
        ),
    ],
)
def test_each_person_gets_the_question_the_commentary_and_the_panel_in_their_own_language(db, game, titles, parts):
    with translation.override("fr"):  # the worker's language, too
        race = OnlineRace(online_club(game), round=1)
    for language, title in zip(LANGUAGES, titles, strict=True):
        assert read(race, "Ada", language)["turn"]["title"].startswith(title)

    drive_off_the_grid(race)
    seen = [read(race, name, language) for name, language in zip(("organiser", "Ada", "Cy"), LANGUAGES, strict=True)]
    assert [state["scene"]["cars"][0]["panel"][2]["label"] for state in seen] == list(parts)
    assert [state["scene"]["stage"] for state in seen] == ["Lap 1 of 1", "Tour 1 sur 1", "Volta 1 de 1"]
    told = [[line for event in state["events"] for line in event["commentary"]] for state in seen]
    assert told[0]
    assert all(len(set(line)) == 3 for line in zip(*told, strict=True))
    answers = [[(each["answer"], each["risk"], each["at"]) for each in state["turn"]["options"]] for state in seen]
    assert answers[0] == answers[1] == answers[2]


@pytest.mark.slow
def test_a_move_is_answered_in_the_movers_language_and_leaves_none_of_it_for_the_next(table):
    name, state = table.whose_turn(), table.state()

    def send(answer):
        body = {"step": state["step"], "answer": answer}
        return table.client(name).post(f"{table.url}moves/", body, headers={"Accept-Language": "fr"}).json()

    assert send("anything")["error"]["message"].startswith("Choisissez des pneus")
    assert send(cheapest(state["turn"]))["turn"]["title"] == "Concevez la voiture"
    assert read(table, name, "pt-br")["turn"]["title"] == "Projete o carro"


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_the_pages_of_a_race_change_their_words_and_never_their_maps(db, client, game):
    race = OnlineRace(online_club(game), round=1)

    def check(address, *words):
        pages = [client.get(address, headers={"Accept-Language": language}).text for language in LANGUAGES]
        for page, own in zip(pages, words, strict=True):
            assert [each for each in words if each in page] == [own]
        english, *others = (GEOMETRY.findall(page) for page in pages)
        assert english
        assert others == [english, english]

    check(race.live.get_absolute_url(), "Order of the race", "Ordre de la course", "Ordem da corrida")
    drive_off_the_grid(race)
    race.to_the_flag()
    check(race.live.get_absolute_url(), "Watch the replay", "Voir le replay", "Ver o replay")
    for _ in ("made", "cached"):
        check("/leagues/club/2026/rounds/1/tables/1/replay/", "Lap chart", "Tour par tour", "Volta a volta")


def test_the_cars_labels_have_contrast_on_a_desktop(open_page):
    club = online_club(Game.COCKPIT_F1)
    race = OnlineRace(club, round=1)
    drive_off_the_grid(race)
    page = open_page(user=club.users[race.whose_turn()], color_scheme="light")
    page.goto(race.live.get_absolute_url())
    expect(page.locator(".marker.followed text")).to_be_visible()
    assert_accessible(page)


@pytest.mark.parametrize("game", GAMES)
def test_two_phones_in_one_race_fit_french_and_portuguese(open_page, game):
    club = online_club(game)
    phones = {
        name: open_page(phone=True, user=club.users[name], locale=locale)
        for name, locale in (("Ada", "fr-FR"), ("Cy", "pt-BR"))
    }
    your_turn = {"Ada": "À vous de jouer", "Cy": "Sua vez"}
    race = OnlineRace(club, round=1)
    for page in phones.values():
        page.goto(race.live.get_absolute_url())
    unseen = {(name, kind) for name in phones for kind in ("move", *["gear"] * (game is Game.FORMULE_DE))}
    while unseen:
        name, kind = race.whose_turn(), race.state()["turn"]["kind"]
        phones[name].reload()
        expect(phones[name].locator(f".options.{kind}")).to_be_visible()
        expect(phones[name]).to_have_title(re.compile(f"^{your_turn[name]}"))
        assert_fits(phones[name], shortened=".who")
        unseen.discard((name, kind))
        race.move()

    for page in phones.values():
        page.goto("/leagues/club/2026/online/")
        assert_fits(page)
    race.to_the_flag()
    for page in phones.values():
        for address in (race.live.get_absolute_url(), "/leagues/club/2026/rounds/1/tables/1/replay/"):
            page.goto(address)
            assert_fits(page, shortened=".who")
