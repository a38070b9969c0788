"""While another writer holds SQLite's lock, as an import does."""

import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from datetime import timedelta
from threading import Timer

import pytest
from django.db import connection
from django.utils import timezone

from races.live.worker import advance_due_races
from races.models import LiveRace, LiveStep
from tests.races.live.conftest import OnlineRace, online_club

pytestmark = [
    pytest.mark.slow,
    pytest.mark.sqlite_only,
    pytest.mark.skipif(connection.vendor != "sqlite", reason="only SQLite has one lock"),
]


@pytest.fixture
def table(transactional_db):
    return OnlineRace(online_club(), round=1, seconds_per_move=20)


@contextmanager
def locked_for(seconds):
    with closing(sqlite3.connect(connection.settings_dict["NAME"], check_same_thread=False)) as other:
        other.execute("BEGIN IMMEDIATE")
        release = Timer(seconds, other.rollback)
        release.start()
        yield
        release.join()


def test_a_clock_does_not_run_out_while_no_move_can_be_saved(table):
    LiveRace.objects.update(due_at=timezone.now())
    before = table.state()
    with locked_for(2):
        advance_due_races()
    after = table.state(seen=before["version"])
    assert after["step"] == before["step"]
    assert 0 < after["turn"]["seconds_left"] <= 10


def test_a_move_that_is_waiting_for_the_lock_goes_before_the_clock(table):
    def send(name):
        with closing(connection):
            return table.send(name).status_code

    name = table.whose_turn()
    LiveRace.objects.update(due_at=timezone.now())
    with ThreadPoolExecutor() as pool, locked_for(3):
        sent = pool.submit(send, name)
        time.sleep(2.9)  # so the worker itself hardly waits
        advance_due_races()
    assert sent.result() == 200
    assert not LiveStep.objects.filter(by=LiveStep.By.CLOCK).exists()


def test_the_next_clock_starts_when_the_move_is_saved(table):
    name, sent_at = table.whose_turn(), timezone.now()
    with locked_for(2):
        assert table.send(name).status_code == 200
    assert LiveRace.objects.get().due_at >= sent_at + timedelta(seconds=22)
