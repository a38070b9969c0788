"""On PYTHONPATH, it sends a process `kill -9` at a chosen moment: just before its nth history entry.

That is the last statement of a change, so everything else in the change is written, and none of it committed.
"""

import itertools
import os
import signal
from pathlib import Path

from django.db.backends.signals import connection_created

entries = itertools.count(1)


def die_in_time(execute, sql, *rest):
    if sql.startswith('INSERT INTO "league_change"') and next(entries) == int(os.environ["DIE_AT_CHANGE"]):
        with Path(os.environ["PITWALL_HOME"], "deaths").open("a") as deaths:
            deaths.write(f"{os.getpid()}\n")
        os.kill(os.getpid(), signal.SIGKILL)
    return execute(sql, *rest)


def watch(connection, **_):
    if die_in_time not in connection.execute_wrappers:
        connection.execute_wrappers.append(die_in_time)


connection_created.connect(watch)
