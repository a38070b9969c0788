"""Two requests in two threads, each on its own connection, held so that both are inside at once if they can be."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext, suppress
from functools import partial
from types import SimpleNamespace

import pytest
from django.db import connection
from django.db.models import QuerySet

from league.models import Spend
from league.services import changes, results, spends
from tests.support.night import Tab, fund, order

pytestmark = pytest.mark.django_db(transaction=True)


def meet_after(monkeypatch, module, name, seconds=1):
    """Each call waits for the other thread's. Under the lock the other cannot come, so the wait runs out."""
    real, barrier = getattr(module, name), threading.Barrier(2, timeout=seconds)

    def meeting(*args):
        found = real(*args)
        with suppress(threading.BrokenBarrierError):
            barrier.wait()
        return found

    monkeypatch.setattr(module, name, meeting)


def together(*posts):
    def run(post):
        try:
            return post().status
        finally:
            connection.close()

    with ThreadPoolExecutor(len(posts)) as pool:
        return sorted(pool.map(run, posts))


@pytest.fixture
def last_point(club, official, rival, monkeypatch):
    """Ada has one Driver Point. No unique constraint stands between spends in two different races."""
    fund(club, "Ada", 30)
    tabs = [Tab(user, club.race(number), "race-driver-points") for number, user in enumerate((official, rival), 1)]
    meet_after(monkeypatch, spends, "_paying_team")
    return [partial(tab.post, "spend", driver=club["Ada"].pk, number=1) for tab in tabs]


def test_two_spends_of_a_last_point_let_exactly_one_through(last_point):
    assert together(*last_point) == [200, 422]
    assert Spend.objects.count() == 1


def test_control_without_the_lock_both_spends_are_kept(last_point, monkeypatch):
    # The lock is the league's row on PostgreSQL, and on SQLite the transaction itself.
    monkeypatch.setattr(QuerySet, "select_for_update", lambda self, **options: self)
    if connection.vendor == "sqlite":
        monkeypatch.setattr(changes, "transaction", SimpleNamespace(atomic=nullcontext))
    # The history's unique revision is a second guard, which would hide the loss of the first.
    monkeypatch.setattr(changes.ChangeLog, "_close", lambda self, revision: None)
    meet_after(monkeypatch, spends, "spendable_points", seconds=60)
    together(*last_point)
    assert Spend.objects.count() == 2


def test_two_cars_of_a_team_cannot_both_have_its_last_team_point(club, official, rival, monkeypatch):
    fund(club, "Red", 3)
    ours, theirs = (Tab(user, club.race(1), "race-team-points") for user in (official, rival))
    meet_after(monkeypatch, spends, "_paying_team")
    posts = [
        partial(tab.post, "spend", driver=club[name].pk, number=1) for tab, name in ((ours, "Ada"), (theirs, "Bo"))
    ]
    assert together(*posts) == [200, 422]
    assert Spend.objects.count() == 1


def test_of_two_results_saved_at_once_one_stands_whole_and_the_other_is_kept_as_a_draft(
    club, official, rival, monkeypatch
):
    ours, theirs = (Tab(user, club.race(1), "race-result") for user in (official, rival))
    meet_after(monkeypatch, results, "check_version")
    orders = ["Ada Bo Cy Di", "Di Cy Bo Ada"]
    posts = [partial(tab.post, "save", **order(club, names)) for tab, names in zip((ours, theirs), orders, strict=True)]
    assert together(*posts) == [200, 409]
    assert " ".join(club.race(1).results.order_by("place").values_list("driver__name", flat=True)) in orders
    assert club.race(1).drafts.count() == 1
