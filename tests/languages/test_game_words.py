"""Both games have a suspension, and in French each has a word of its own for it."""

import pytest
from django.urls import reverse
from django.utils import translation

from league.exports import files
from league.models import Access
from league.services import grids, results
from league.wording import words
from races.imports.job import RefusedError
from races.imports.services import import_now
from rules.championship.terms import Cause, Game
from tests.support.accounts import browser_of
from tests.support.club import Club

ROUND = "/leagues/club/2026/rounds/1/"
WORDS = {Game.FORMULE_DE: "Tenue de route", Game.COCKPIT_F1: "Suspension"}


def retire(club, cause):
    results.record_result(club.race(1), [club.finish("Ada", 1), club.finish("Bo", cause=cause)], actor=None)
    return f"/leagues/club/-/history/{club.last_change.revision}/"


@pytest.mark.parametrize("game", WORDS)
def test_a_retirement_is_put_down_to_the_games_own_part(db, game):
    club = Club(game=game)
    organiser = browser_of(club.member(Access.ORGANISER))
    entered, _, corrected = (retire(club, cause) for cause in (Cause.SUSPENSION, Cause.TIRES, Cause.SUSPENSION))
    career = f"/leagues/club/-/drivers/{club['Bo'].pk}/"
    for path in (ROUND, f"{ROUND}tables/1/result/", f"{ROUND}tables/1/corrections/", career, entered, corrected):
        page = organiser.get(path, headers={"Accept-Language": "fr"}).text
        assert [word for word in WORDS.values() if word in page] == [WORDS[game]], path


@pytest.mark.parametrize("game", WORDS)
def test_and_so_it_is_in_a_workbook(db, game):
    club = Club(game=game)
    retire(club, Cause.SUSPENSION)
    (table,) = (each for each in files.workbook(club.season, "fr") if each.title == "Résultats")
    assert [row[table.columns.index("Cause")] or "" for row in table.rows] == ["", WORDS[game]]


@pytest.mark.parametrize("game", WORDS)
def test_an_import_that_gives_another_cause_names_the_stored_one_so(db, game):
    retire(Club(game=game), Cause.SUSPENSION)
    with pytest.raises(RefusedError) as refusal:
        import_now("club", "2026", b"round,driver,position,cause\n1,Ada,1,\n1,Bo,DNF,engine")
    [question] = refusal.value.report.questions
    with translation.override("fr"):
        assert [words(each.before) for each in question.differences] == [f"Abandon, {WORDS[game]}"]


@pytest.mark.parametrize("game", WORDS)
def test_the_television_names_that_part_while_the_race_is_on(db, client, game):
    club = Club(game=game, field={"Red": ["Ada", "Bo"]})
    grids.set_grid(club.race(1), {club["Ada"]: 1, club["Bo"]: 2}, actor=None)
    tapped = {f"status_{club['Bo'].pk}": "retired", f"cause_{club['Bo'].pk}": "suspension"}
    browser_of(club.member(Access.ORGANISER)).post(reverse("race-draft", args=["club", "2026", 1, 1]), tapped)
    page = client.get("/leagues/club/2026/tv/", headers={"Accept-Language": "fr"}).text
    assert [word for word in WORDS.values() if word in page] == [WORDS[game]]
