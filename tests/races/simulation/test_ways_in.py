import pytest
from django.core.management import CommandError, call_command

from league.models import Access
from races.models import Exhibition, Job
from tests.races.simulation.clubs import CIRCUIT, racing_club, results

PAGE = "/leagues/club/2026/simulate/"


@pytest.fixture
def club(db):
    return racing_club()


@pytest.fixture
def organiser(club, client):
    client.force_login(club.member(Access.ORGANISER))
    return client


def test_the_command_prints_each_winner_and_keeps_progress_apart(club, capsys):
    call_command("simulate", "--league", "club", "--season", "2026", "--round", "1", "--seed", "9")
    printed, winner = capsys.readouterr(), club.race(1).results.get(place=1).driver
    assert printed.out == f"Round 1, {CIRCUIT}: won by {winner}\nSimulated 1 round with seed 9.\n"
    assert "Round 1" in printed.err


@pytest.mark.parametrize(("arguments", "reason"), [(["--round", "3"], "Round 1 comes first"), ([], "--round --rest")])
def test_the_command_refuses_with_a_message(club, arguments, reason):
    with pytest.raises(CommandError, match=reason):
        call_command("simulate", "--league", "club", "--season", "2026", *arguments)


@pytest.mark.parametrize(("form", "rounds"), [({"round": 1}, 1), ({"seed": 3}, 4)])
def test_an_organiser_simulates_a_round_or_the_rest_and_is_shown_the_replays(club, organiser, run_jobs, form, rounds):
    job_page = organiser.post(PAGE, form).url
    assert "Cancel" in organiser.get(job_page).text
    assert job_page in organiser.get(PAGE).text
    run_jobs()
    assert organiser.get(job_page).text.count("/replay/") == rounds
    assert club.last_change.actor_name == "club-organiser"


def test_an_organiser_runs_an_exhibition_that_anyone_may_watch(organiser, run_jobs):
    organiser.post(PAGE, {"track": CIRCUIT})
    run_jobs()
    url = Exhibition.objects.get().get_absolute_url()
    assert url in organiser.get(PAGE).text
    organiser.logout()
    assert "Lap chart" in organiser.get(url).text


@pytest.mark.parametrize(("form", "reason"), [({"round": 2}, "Round 1 comes first"), ({"seed": "x"}, "whole number")])
def test_a_refusal_is_shown_on_the_page(organiser, form, reason):
    response = organiser.post(PAGE, form)
    assert (response.status_code, reason in response.text, Job.objects.count()) == (422, True, 0)


def test_players_and_visitors_may_not_simulate(club, client):
    assert client.post(PAGE, {"round": 1}).url.startswith("/login/")
    client.force_login(club.member(Access.PLAYER))
    assert (client.post(PAGE, {"round": 1}).status_code, Job.objects.count(), results(club)) == (403, 0, [])
