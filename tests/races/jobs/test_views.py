import pytest
from playwright.sync_api import expect

from league.models import Access
from races.jobs import enqueue
from races.jobs.running import run_job
from rules.errors import RuleError
from rules.messages import verbatim
from tests.races.jobs.conftest import finish_at_once, fresh
from tests.support.browser import assert_accessible
from tests.support.club import Club


@pytest.mark.parametrize(
    ("who", "for_members", "page", "cancelled"),
    [
        ("starter", False, 200, True),
        ("organiser", False, 200, True),
        ("player", False, 404, False),
        ("player", True, 200, False),
        ("outsider", True, 403, False),
    ],
)
def test_who_may_follow_and_cancel_a_job(client, club, kind, who, for_members, page, cancelled):
    users = {
        "starter": club.member(Access.PLAYER, "starter"),
        "organiser": club.member(Access.ORGANISER),
        "player": club.member(Access.PLAYER),
        "outsider": Club("other", field={}).member(Access.OWNER),
    }
    job = enqueue(kind(finish_at_once, for_members=for_members), club.league, {}, user=users["starter"])
    url = job.get_absolute_url()
    client.force_login(users[who])

    assert client.get(url).status_code == client.get(url + "progress/").status_code == page
    assert (url in client.get("/leagues/club/-/jobs/").text) == (page == 200)
    assert (url + "cancel/" in client.get(url).text) == cancelled
    client.post(url + "cancel/")
    assert (fresh(job).state == "cancelled") == cancelled


def test_a_job_is_not_found_through_another_league(client, club, kind):
    job = enqueue(kind(finish_at_once), club.league, {})
    client.force_login(Club("other", field={}).member(Access.OWNER))
    assert client.get(f"/leagues/other/-/jobs/{job.pk}/").status_code == 404


def test_an_error_is_shown_line_by_line_as_text(client, club, kind, run_jobs):
    def refuse(run):
        raise RuleError(verbatim("Line 2: <b>Ada</b>\nLine 3: no driver"))

    job = enqueue(kind(refuse), club.league, {})
    run_jobs()
    client.force_login(club.member(Access.ORGANISER))
    assert "Line 2: &lt;b&gt;Ada&lt;/b&gt;<br>Line 3" in client.get(job.get_absolute_url()).text


def test_the_page_follows_a_job_to_its_end_by_itself(open_page, club, kind):
    job = enqueue(kind(finish_at_once), club.league, {})
    page = open_page(phone=True, user=club.member(Access.ORGANISER))
    page.goto("/leagues/club/-/jobs/")
    assert_accessible(page)
    page.get_by_role("link", name="Trial").click()
    expect(page.get_by_text("Waiting for a worker")).to_be_visible()
    assert_accessible(page)

    run_job(job.pk)
    expect(page.get_by_role("main").get_by_role("status")).to_have_text("All done.")
    assert_accessible(page)
