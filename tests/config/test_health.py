import os

from django.db import OperationalError, connection

from config import presence
from config.embedded_broker import queue_folder
from races.jobs.kinds import Queue


def test_a_worker_that_has_fallen_silent_is_reported_but_the_site_is_still_up(client, db, settings, tmp_path):
    settings.PITWALL_HOME = tmp_path
    for queue in Queue:
        presence.announce(queue)
    assert client.get("/healthz").json()["status"] == "ok"

    os.utime(queue_folder(Queue.JOBS) / "worker", (0, 0))
    response = client.get("/healthz")
    assert response.status_code == 200
    assert response.json() == {
        "status": "degraded",
        "database": "ok",
        "broker": "ok",
        "worker": "down",
        "lab_worker": "ok",
        "live_worker": "ok",
        "disk": "ok",
    }


def test_a_lost_database_is_a_503(client, db):
    def refuse(*_):
        raise OperationalError

    with connection.execute_wrapper(refuse):
        response = client.get("/healthz")
    assert (response.status_code, response.json()["database"]) == (503, "down")
