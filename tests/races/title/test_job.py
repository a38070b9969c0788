import pytest
from django.db import OperationalError

from league.models import Round
from league.selectors.title import season_outlook
from league.services import calendar, results, roster, seasons
from league.services.undo import undo
from races.imports.services import import_now
from races.models import Forecast, Job, JobState
from races.title import forecasting, services
from races.title.selectors import ForecastState, current_chances
from tests.races.title.conftest import API
from tests.support.club import Club
from tests.support.servers import wait_for


def chances(club):
    club.league.refresh_from_db()
    return current_chances(club.season)


def forecast_jobs():
    return Job.objects.filter(kind="forecast")


def test_results_queue_one_job_between_them(club, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        club.run(1, "Ada Bo")
        club.run(2, "Bo Ada")
    assert forecast_jobs().get().payload == {"season": club.season.pk}


def test_a_result_is_saved_even_if_no_job_can_be_queued(club, django_capture_on_commit_callbacks, monkeypatch):
    def refuse(*args, **kwargs):
        raise OperationalError("database is locked")

    monkeypatch.setattr(services, "enqueue", refuse)
    with django_capture_on_commit_callbacks(execute=True):
        club.run(1, "Ada")
    assert club.points()["Ada"] == 10
    services.catch_up(club.season)
    assert not forecast_jobs().exists()


def test_the_job_gives_a_chance_for_every_round(close_fight, forecast):
    assert chances(close_fight).state is ForecastState.PENDING
    forecast()
    found = chances(close_fight)
    assert [moment.after for moment in found.moments] == [0, 1, 2]
    assert found.drivers[0].history == sorted(found.drivers[0].history)
    assert 0.6 < found.drivers[0].chance < 1


def test_a_correction_or_an_undo_never_leaves_the_old_chances_showing(close_fight, forecast):
    forecast()
    first = chances(close_fight).moments
    results.penalise(close_fight.race(1), close_fight["Ada"], actor=None, disqualified=True, reason="Underweight")
    assert (chances(close_fight).state, chances(close_fight).drivers[0].chance) == (ForecastState.PENDING, None)
    forecast()
    assert chances(close_fight).moments[1] != first[1]
    undo(close_fight.last_change, actor=None)
    assert chances(close_fight).state is ForecastState.PENDING
    forecast()
    assert chances(close_fight).moments == first


def test_a_correction_to_last_season_makes_this_one_stale(close_fight, forecast):
    last_race = close_fight.race(2)
    close_fight.next_season("2027")
    forecast()
    results.clear_result(last_race, actor=None)
    assert chances(close_fight).state is ForecastState.PENDING


def test_a_new_name_leaves_the_forecast_current(close_fight, forecast):
    forecast()
    roster.rename(close_fight["Ada"], "Adeline", actor=None)
    assert (chances(close_fight).state, chances(close_fight).drivers[0].contender.name) == (
        ForecastState.CURRENT,
        "Adeline",
    )


def test_one_more_result_works_out_only_the_last_two_moments(close_fight, forecast, monkeypatch):
    forecast()
    made, real = [], forecasting.title_chances
    monkeypatch.setattr(forecasting, "title_chances", lambda *args: made.append(len(args[2])) or real(*args))
    close_fight.run(3, "Cy Ada")
    forecast()
    assert made == [2, 1]


def test_readers_do_not_pile_up_jobs_nor_retry_a_failure_at_once(close_fight, client):
    for state in (JobState.QUEUED, JobState.RUNNING, JobState.FAILED):
        client.get(f"{API}forecast/")
        job = forecast_jobs().get()
        forecast_jobs().update(state=state, finished_at=job.created_at if state == JobState.FAILED else None)
    client.get(f"{API}forecast/")
    assert forecast_jobs().count() == 1


def test_a_season_can_be_deleted_with_its_forecast_made_or_waiting(close_fight, forecast, run_jobs):
    forecast()
    services.catch_up(close_fight.season)
    seasons.delete_season(close_fight.season, actor=None)
    run_jobs()
    assert not Forecast.objects.exists()
    assert not forecast_jobs().exclude(state=JobState.DONE).exists()


@pytest.mark.parametrize("field", [{}, {"Solo": ["Ada"]}])
def test_an_empty_or_tiny_season_is_forecast(db, field, run_jobs):
    club = Club(field=field)
    services.catch_up(club.season)
    run_jobs()
    assert chances(club).state is ForecastState.CURRENT


def left(season):
    return [each.number for each in season_outlook(season).left]


def test_the_rounds_left_are_the_calendars_unplayed_ones(club):
    club.run(1, "Ada")
    calendar.set_round_state(club.round(2), Round.State.POSTPONED, actor=None)
    calendar.set_round_state(club.round(3), Round.State.CANCELLED, actor=None)
    assert left(club.season) == [4, 2]


def test_a_season_imported_without_a_calendar_runs_to_max_races_until_it_is_closed(club):
    import_now("club", "old", b"round,driver,position\n1,Ada,1\n2,Ada,1\n")
    season = club.league.seasons.get(slug="old")
    assert left(season) == list(range(3, 17))
    seasons.close_season(season, actor=None)
    assert left(season) == []


def test_a_calendar_filled_by_imports_ends_where_it_was_planned_to(club):
    import_now("club", "2026", b"round,driver,position\n1,Ada,1\n2,Ada,1\n3,Ada,1\n4,Ada,1\n")
    assert left(club.season) == []


def test_a_real_worker_makes_the_forecast(installation):
    club = Club()
    installation.start("worker")
    club.run(1, "Ada Bo")
    wait_for(Forecast.objects.exists)
    assert chances(club).state is ForecastState.CURRENT
