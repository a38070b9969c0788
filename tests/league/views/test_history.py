import json
import re

from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from league.display.history import NEVER_SHOWN
from league.display.history_labels import COLUMNS, SUBJECTS, VALUES
from league.models import Access, Fact
from league.services import dice, leagues, merging, results, roster, seasons, spends
from league.services.rows import columns
from league.views.history import LONGEST_LISTED
from races.simulation.services import simulate_now
from races.tracks.selectors import figures_of
from races.tracks.services import set_overrides
from rules.championship.terms import Game, PointKind
from tests.races.simulation.clubs import racing_club
from tests.support.accounts import browser_of
from tests.support.forms import press

HISTORY = "/leagues/club/-/history/"


def last_change(club, client):
    return " ".join(strip_tags(client.get(f"{HISTORY}{club.last_change.revision}/").text).split())


def test_a_player_reads_who_changed_what_from_what(club):
    club.run(1, "Ada Bo Cy")
    club.run(1, "Bo Ada Cy", actor=club.member(Access.ORGANISER, "olga"))
    revision = club.last_change.revision
    text = " ".join(strip_tags(browser_of(club.member(Access.PLAYER)).get(f"{HISTORY}{revision}/").text).split())
    assert all(part in text for part in ("olga", "Changed Result of Ada, round 1 Place: 1 →to 2"))
    assert "Cy" not in text
    assert "Undo" not in text


def test_settings_are_named_by_their_labels(club, client):
    club.set(retirements="by_distance")
    assert "Retirements: Not placed →to Placed by distance covered" in last_change(club, client)


def test_a_figure_of_the_game_is_named_by_its_label(club, client):
    figure = next(each for each in figures_of(club.season) if each.key == "construction_points")
    set_overrides(club.season, {figure.key: "21"}, actor=None)
    assert f"{figure.label}: as printed →to 21" in last_change(club, client)


def test_a_figures_values_are_in_the_readers_language(db, client):
    club = racing_club(game=Game.COCKPIT_F1)
    set_overrides(club.season, {"event.lap": "tires 2"}, actor=None)
    set_overrides(club.season, {"event.lap": "none"}, actor=None)
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "pt-br"
    assert re.search(r"Pneus 2 →[\w ]+ nenhum", last_change(club, client))


def test_a_simulated_race_is_listed_without_its_recording(db, client):
    club = racing_club(game=Game.COCKPIT_F3)
    simulate_now(club.season, 1, seed=7)
    text = last_change(club, client)
    assert "Recording of the simulated race" in text
    assert "{" not in text


def test_every_kind_of_row_every_column_and_every_choice_has_a_label():
    shown = [model for model in apps.get_models() if issubclass(model, Fact) and model.shown_in_history]
    fields = [field for model in shown for name, field in columns(model).items() if name not in NEVER_SHOWN]
    assert {model._meta.label_lower for model in shown} - SUBJECTS.keys() == set()
    assert {field.attname for field in fields} - COLUMNS.keys() == set()
    choices = [(field.attname, value) for field in fields for value, _ in field.flatchoices]
    assert [(name, value) for name, value in choices if value not in VALUES.get(name, {})] == []


def test_what_was_deleted_is_still_named(club, client):
    club.run(1, "Ada")
    seasons.delete_season(club.season, actor=None)
    assert "Removed Result of Ada, round 1 Team: Red" in last_change(club, client)


def test_visitors_see_no_login_on_any_page(club, client):
    user = club.member(Access.ORGANISER, "secret-login")
    ann, anne = (roster.add_player(club.league, name, actor=user) for name in ("Ann", "Anne"))
    leagues.link_player(club.league, user, ann, actor=user)
    merging.merge(ann, anne, actor=user)
    dice.roll_pits(club.race(1), actor=user)
    paths = [
        f"{HISTORY}?page=1",
        f"{HISTORY}?page=2",
        *(f"{HISTORY}{each.revision}/" for each in club.league.changes.all()),
    ]
    assert not [path for path in paths if "secret-login" in client.get(path).text]
    assert "Rolled by: secret-login" in last_change(club, browser_of(user))


def test_an_organiser_undoes_a_change_once(club, organiser):
    results.penalise(club.run(1, "Ada Bo"), club["Ada"], actor=None, disqualified=True, reason="Weight")
    other_tab, page = organiser.get(HISTORY), organiser.get(HISTORY)
    press(other_tab, "Undo Disqualified Ada")
    assert "already been undone" in press(page, "Undo Disqualified Ada").text
    assert club.points()["Ada"] == 10


def test_a_spend_that_a_correction_unfunds_is_listed_as_a_conflict(club, client):
    for number in (1, 2, 3):
        club.run(number, "Ada Bo")
    spends.spend_point(club.race(4), club["Ada"], PointKind.DRIVER, actor=None)
    assert "Conflicts" not in client.get(HISTORY).text
    club.run(3, "Bo Ada")
    assert "Ada spent a Driver Point in round 4 without having one" in client.get(HISTORY).text


def test_the_list_never_reads_a_changes_rows_and_a_long_change_takes_few_queries(club, client):
    club.run(1, " ".join(f"D{number}" for number in range(60)))
    with CaptureQueriesContext(connection) as listing:
        client.get(HISTORY)
    assert not [query for query in listing if '"rows"' in query["sql"]]
    with CaptureQueriesContext(connection) as details:
        assert "Page 2 of 3" in client.get(f"{HISTORY}{club.last_change.revision}/?page=2").text
    assert len(details) < 15


def test_a_huge_change_is_listed_for_organisers_only(club, client, organiser):
    club.run(1, "Ada Bo")
    entry = club.last_change
    entry.rows *= LONGEST_LISTED // len(json.dumps(entry.rows)) + 1
    entry.save()
    text = last_change(club, client)
    assert str(entry.summary) in text
    assert "listed for organisers only" in text
    assert "Result of Ada" not in text
    assert "Added Result of Ada" in last_change(club, organiser)
