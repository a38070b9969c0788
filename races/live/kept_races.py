"""The races that this process has played lately, so that a move costs the same however long the race has run.

The rows are the truth. A kept race is brought up to date from them, or built again if they no longer hold its steps.
Steps must not be saved inside a wider transaction: if that were rolled back, SQLite would give their ids again.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Lock
from typing import cast

from cachetools import TTLCache

from races.models import LiveRace
from rules.engine.live import LiveView
from rules.engine.race import SavedRace, Step, step_from_json
from rules.engine.saved import loads
from rules.games import engine_for


@dataclass
class KeptRace:
    view: LiveView
    steps: int  # how many of its steps are stored
    last_row: int | None  # the id of the last of those. No id is given twice, even after a backup is restored.


_kept: TTLCache[tuple[int, int, str], KeptRace] = TTLCache(maxsize=24, ttl=30 * 60)
_lock = Lock()


@contextmanager
def borrowed(live: LiveRace) -> Iterator[KeptRace]:
    """The race as `live` has it, for this thread alone. It is kept afterwards, unless it has steps that are unsaved."""
    key = live.pk, live.seed, live.saved
    with _lock:
        kept = _kept.pop(key, None)
    if kept is None or not _catch_up(kept, live):
        kept = _rebuilt(live)
    try:
        yield kept
    finally:
        kept.view.set_aside()
        if live.is_open and len(kept.view.race.history) == kept.steps:
            with _lock:
                _kept[key] = kept


def _catch_up(kept: KeptRace, live: LiveRace) -> bool:
    """Plays the steps that other processes have added. False if the stored race does not go on from the kept one."""
    if not kept.steps:
        return False
    ids, steps = _stored(live, kept.steps - 1)
    if ids[:1] != [kept.last_row]:
        return False
    for step in steps[1:]:
        kept.view.race.push(step)
    kept.steps, kept.last_row = live.step, ids[-1]
    return True


def _rebuilt(live: LiveRace) -> KeptRace:
    saved, (ids, steps) = loads(live.saved), _stored(live, 0)
    view = engine_for(saved.setup.game).watch(SavedRace(saved.rules_version, saved.setup, tuple(steps)))
    return KeptRace(view, len(steps), ids[-1] if ids else None)


def _stored(live: LiveRace, first: int) -> tuple[list[int], list[Step]]:
    """The ids of the rows from that step on, and their steps."""
    rows = live.steps.filter(index__gte=first, index__lt=live.step).order_by("index").values_list("pk", "value")
    return [pk for pk, _ in rows], [cast(Step, step_from_json(value)) for _, value in rows]
