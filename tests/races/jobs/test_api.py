from league.models import Access
from races.jobs import enqueue
from tests.league.api.conftest import LEAGUE, client_of
from tests.races.jobs.conftest import finish_at_once


def test_an_organiser_follows_and_cancels_jobs(club, kind, run_jobs):
    api = client_of(club, Access.ORGANISER)
    first, second = (enqueue(kind(finish_at_once), club.league, {}) for _ in range(2))
    assert api.post(f"{LEAGUE}jobs/{first.pk}/cancel/").json()["state"] == "cancelled"

    [queued] = api.get(f"{LEAGUE}jobs/?state=queued&kind=finish_at_once").json()["results"]
    assert (queued["id"], queued["finished"]) == (second.pk, False)
    run_jobs()
    done = api.get(queued["url"]).json()
    assert (done["finished"], done["percent"], done["result"]) == (True, 100, {"summary": "All done."})


def test_a_player_may_watch_a_members_job_but_not_cancel_it(club, kind):
    api = client_of(club, Access.PLAYER)
    job = enqueue(kind(finish_at_once, for_members=True), club.league, {})
    assert api.get(f"{LEAGUE}jobs/{job.pk}/").status_code == 200
    assert api.post(f"{LEAGUE}jobs/{job.pk}/cancel/").status_code == 403
