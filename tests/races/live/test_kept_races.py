"""What a process keeps between requests must never differ from what the rows say."""

import pytest
from django.db import transaction
from rest_framework.test import APIClient

from league.models import League
from races.live import kept_races, playing, shown
from races.live.kept_races import borrowed
from races.live.selectors import seats_of
from races.live.worker import advance_due_races
from races.models import LiveRace, LiveSeat, LiveStep
from races.models.live import TO_THE_FLAG
from rules.championship.terms import Game
from rules.engine.race import step_from_json
from tests.races.live.conftest import OnlineRace, online_club


def stored_steps():
    return [step_from_json(value) for value in LiveStep.objects.order_by("index").values_list("value", flat=True)]


def race_in_memory():
    with borrowed(LiveRace.objects.get()) as kept:
        return kept.view.race


def test_a_kept_race_catches_up_with_another_process_and_is_not_built_again(table, monkeypatch):
    race = race_in_memory()
    with monkeypatch.context() as other_process:
        other_process.setattr(kept_races, "_kept", {})
        for _ in range(6):
            table.move()
    assert len(race.history) < len(stored_steps())
    assert race_in_memory() is race
    assert race.history == stored_steps()


def test_a_refused_answer_leaves_the_race_kept(table):
    race = race_in_memory()
    assert table.send(table.whose_turn(), answer="nonsense").status_code == 400
    assert race_in_memory() is race


def test_steps_that_were_not_saved_are_forgotten(table):
    stale = LiveRace.objects.get()
    LiveRace.objects.update(version=stale.version + 1)
    with playing.taking_turns(stale, seats_of(stale)) as turns:
        turns.play(("soft", "normal", "standard"), LiveStep.By.PERSON)
        with pytest.raises(playing.OvertakenError):
            turns.save()
    assert race_in_memory().history == stored_steps()


def test_a_fault_half_way_through_a_move_is_forgotten(table, monkeypatch):
    name, before = table.whose_turn(), stored_steps()
    with monkeypatch.context() as faulty:
        faulty.setattr(shown, "event", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            table.send(name)
    assert race_in_memory().history == stored_steps() == before


@pytest.mark.slow
@pytest.mark.parametrize("game", [Game.FORMULE_DE, Game.COCKPIT_F1])
def test_processes_in_turn_show_what_a_race_built_afresh_shows(db, monkeypatch, game):
    table, processes = OnlineRace(online_club(game), round=1), [{}, {}, {}]
    for move in range(30):
        if not (name := table.whose_turn()):
            break
        monkeypatch.setattr(kept_races, "_kept", processes[move % 3])
        assert table.send(name, answer=[[True]]).status_code == 400
        table.move(name)
        if (live := LiveRace.objects.get()).is_open:
            monkeypatch.setattr(kept_races, "_kept", {})
            with borrowed(live) as fresh:
                assert shown.board_and_question(fresh.view, asks_a_person=True) == live.shown
    assert move > 10


def test_a_race_that_is_wound_back_and_goes_another_way_is_built_again(table, monkeypatch):
    name = table.whose_turn()
    with transaction.atomic():
        table.send(name, answer=["soft", "normal", "standard"])
        last_id = LiveStep.objects.latest("pk").pk
        transaction.set_rollback(True)
    with monkeypatch.context() as other_process:
        other_process.setattr(kept_races, "_kept", {})
        table.send(name, answer=["hard", "normal", "standard"])
    LiveStep.objects.filter(pk=last_id).update(id=last_id + 100)  # a restore, unlike a rollback, gives no id twice
    assert race_in_memory().history[-1] == ("hard", "normal", "standard")


def test_bots_with_the_whole_race_to_drive_give_way_to_other_races(table, monkeypatch):
    monkeypatch.setattr(playing, "MOST_STEPS_AT_ONCE", 20)
    before = len(stored_steps())
    LiveSeat.objects.update(bot_until_lap=TO_THE_FLAG)
    LiveRace.objects.update(awaited=None, due_at=table.live.changed_at)
    advance_due_races()
    assert 20 <= len(stored_steps()) - before < 40
    table.to_the_flag()
    assert table.live.state == "finished"


def test_a_poll_learns_at_once_that_its_race_is_deleted(table, client):
    client.force_login(table.club.users["Ada"])
    poll = {"seen": table.state()["version"]}
    assert client.get(table.url, poll).status_code == 204
    table.live.delete()
    assert client.get(table.url, poll).status_code == 404


def test_a_poll_with_no_news_is_one_query_and_lets_no_outsider_in(table, client, django_assert_num_queries):
    League.objects.update(is_public=False)
    client.force_login(table.club.users["Ada"])
    poll = {"seen": table.state()["version"]}
    assert client.get(table.url, poll).status_code == 204
    with django_assert_num_queries(1):
        assert client.get(table.url, poll).status_code == 204
    assert APIClient().get(table.url, poll).status_code == 404
    table.club.users["Ada"].memberships.all().delete()
    table.move("organiser")
    assert client.get(table.url, poll).status_code == 404
    assert client.get(table.url, {"seen": table.state()["version"]}).status_code == 404
