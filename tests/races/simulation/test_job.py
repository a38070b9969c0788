import pytest

from league.models import Change
from races.jobs import cancel
from races.jobs.running import run_job
from races.models import Exhibition, JobState
from races.simulation import exhibitions, job
from races.simulation.services import start_exhibition, start_simulation
from rules.championship.terms import Game
from rules.errors import RuleError
from tests.races.simulation.clubs import BOARD, CIRCUIT, racing_club, results


def history(club):
    return sorted(str(each) for each in club.league.changes.all() if str(each).startswith("Simulated"))


def once_each(rounds):
    return sorted(f"Simulated round {number}" for number in range(1, rounds + 1))


def state(started):
    started.refresh_from_db()
    return started.state


def test_a_job_delivered_twice_and_a_second_job_record_each_round_once(db):
    club = racing_club()
    first, second = (start_simulation(club.season, seed=seed, actor=None) for seed in (1, 2))
    for delivered in (first, first, second):
        run_job(delivered.pk)
    assert (state(first), state(second), history(club)) == (JobState.DONE, JobState.DONE, once_each(4))


def test_a_double_tap_queues_one_job(db):
    club = racing_club()
    assert start_simulation(club.season, 1, actor=None) == start_simulation(club.season, 1, actor=None)


def test_a_cancelled_job_keeps_the_rounds_that_it_finished(db, monkeypatch):
    club, play = racing_club(), job.play_round
    started = start_simulation(club.season, actor=None)

    def cancel_during_round_3(season, number, seed):
        if number == 3:
            cancel(started)
        return play(season, number, seed)

    monkeypatch.setattr(job, "play_round", cancel_during_round_3)
    run_job(started.pk)
    assert (state(started), history(club), len(started.result["races"])) == (JobState.CANCELLED, once_each(2), 2)


@pytest.mark.parametrize(("game", "track"), [(Game.FORMULE_DE, CIRCUIT), (Game.COCKPIT_F1, BOARD)])
def test_an_exhibition_records_nothing_in_the_championship(db, game, track):
    club = racing_club(game=game)
    changes = Change.objects.count()
    for _ in range(2):
        run_job(start_exhibition(club.season, track.upper(), seed=4, actor=None).pk)
    first, second = Exhibition.objects.all()
    assert (first.saved, first.track) == (second.saved, track)
    assert (Change.objects.count(), results(club)) == (changes, [])


def test_only_the_latest_exhibitions_are_kept(db, monkeypatch):
    monkeypatch.setattr(exhibitions, "EXHIBITIONS_KEPT", 2)
    club = racing_club()
    for seed in range(3):
        run_job(start_exhibition(club.season, CIRCUIT, seed=seed, actor=None).pk)
    assert sorted(Exhibition.objects.values_list("seed", flat=True)) == [1, 2]


@pytest.mark.parametrize(("track", "seed", "field"), [("Atlantis", 1, "track"), (CIRCUIT, -1, "seed")])
def test_a_bad_request_is_refused_before_it_is_queued(db, track, seed, field):
    with pytest.raises(RuleError) as refusal:
        start_exhibition(racing_club().season, track, seed=seed, actor=None)
    assert refusal.value.field == field
