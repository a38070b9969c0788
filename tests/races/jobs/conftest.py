import sys

import pytest

from league.models import Player
from races.jobs.kinds import KINDS, JobKind, Queue
from rules.messages import Message


@pytest.fixture
def league(club):
    return club.league


@pytest.fixture
def kind(monkeypatch):
    """Registers a function as a kind of job, and returns the kind's name."""

    def kind(handler, queue=Queue.JOBS, **options):
        name = handler.__name__
        monkeypatch.setattr(sys.modules[__name__], name, handler, raising=False)
        monkeypatch.setitem(KINDS, name, JobKind("Trial", f"{__name__}.{name}", queue, **options))
        return name

    return kind


def write_something(run):
    name = f"Player {Player.objects.count()}"
    Player.objects.create(league=run.job.league, name=name, key=name)


def finish_at_once(run):
    run.finish({"summary": Message("trial.done", "All done.")})


def fresh(job):
    job.refresh_from_db()
    return job
