"""The rule lab's page and job."""

import pytest
from django.urls import reverse

from league.models import Access
from races.jobs import cancel
from races.jobs.kinds import KINDS, Queue
from races.jobs.running import run_job
from races.lab import job as lab_job
from races.lab.services import MOST_RACES, start_experiment
from races.models import Job, JobState
from rules.championship.terms import Game, OptionalRule
from rules.errors import IllegalError
from tests.support.accounts import browser_of
from tests.support.browser import assert_accessible
from tests.support.club import Club
from tests.support.messages import refused
from tests.support.servers import wait_for

URL = "/leagues/club/2026/lab/"
ASKED = {"rule": "high_wing", "circuit": "Monza", "races": 20}


def quick_experiment(club, races=20, rule=OptionalRule.HIGH_WING):
    club.set(grid="dice")
    club.season.overrides = {"laps": "1"}
    return start_experiment(club.season, "Monza", rule, races, actor=None)


def work(order="pk"):
    while job := Job.objects.filter(state=JobState.QUEUED, kind__startswith="lab").order_by(order).first():
        run_job(job.pk)


def test_a_member_starts_an_experiment_on_the_labs_own_queue(club):
    player = browser_of(club.member(Access.PLAYER))
    assert f"{URL}?rule=high_wing" in player.get(reverse("votes", args=("club", "2026"))).text
    assert 'value="high_wing" selected' in player.get(f"{URL}?rule=high_wing").text
    first, second = player.post(URL, ASKED), player.post(URL, ASKED)
    job = Job.objects.get(kind="lab")
    assert first.url == second.url == job.get_absolute_url()
    assert KINDS["lab"].queue is KINDS["lab-chunk"].queue is Queue.LAB
    assert "High Wing Setting at Monza" in player.get(URL).text


def test_an_outsider_cannot_use_the_lab(club, client):
    assert browser_of(Club("other").member(Access.OWNER)).post(URL, ASKED).status_code == 403
    assert client.post(URL, ASKED).url.startswith(reverse("login"))
    assert not Job.objects.filter(kind="lab").exists()


@pytest.mark.parametrize("wrong", [{"races": MOST_RACES + 1}, {"races": 0}, {"circuit": "Nowhere"}, {"rule": "jets"}])
def test_a_request_past_the_cap_or_off_the_menu_is_refused(organiser, wrong):
    assert list(organiser.post(URL, ASKED | wrong).context["form"].errors) == list(wrong)
    assert not Job.objects.filter(kind="lab").exists()


def test_the_service_keeps_the_cap_too(club):
    with refused("lab.races_out_of_range", IllegalError):
        start_experiment(club.season, "Monza", OptionalRule.HIGH_WING, MOST_RACES + 1, actor=None)


def test_cockpit_has_no_lab(db):
    club = Club(field={}, rounds=0, game=Game.COCKPIT_F1)
    assert browser_of(club.member(Access.PLAYER)).get(URL).status_code == 404


def test_a_cancelled_experiment_leaves_no_chunks(club):
    job = quick_experiment(club, 60)
    run_job(job.pk)
    assert job.parts.count() == 3
    cancel(job)
    assert not Job.objects.filter(kind="lab-chunk").exists()


def test_the_answer_does_not_depend_on_the_workers_or_on_the_chunks(installation, monkeypatch):
    club = Club(field={}, rounds=0)
    monkeypatch.setattr(lab_job, "SEEDS_IN_A_CHUNK", 7)
    here = quick_experiment(club, 30)
    work(order="-pk")
    here.refresh_from_db()

    there = quick_experiment(club, 30)
    installation.env["PITWALL_JOB_TIMEOUT"] = "20"
    installation.start("worker", "--queue", "lab", "--processes", "2")
    wait_for(lambda: there.refresh_from_db() or there.is_finished, 300)
    assert len(here.result["effects"]) == 5
    assert there.result == here.result


def test_a_member_reads_the_effects_on_a_phone(open_page):
    club = Club(field={}, rounds=0)
    job = quick_experiment(club)
    work()
    page = open_page(phone=True, user=club.member(Access.PLAYER))
    page.goto(URL)
    assert_accessible(page)
    page.get_by_role("link", name="High Wing Setting at Monza").click()
    page.wait_for_url(f"**{job.get_absolute_url()}")
    for label in ("Moves per lap", "Retirements", "Serious accidents", "Win rate"):
        assert page.get_by_role("row", name=label).inner_text().count("±") == 3
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert_accessible(page)
