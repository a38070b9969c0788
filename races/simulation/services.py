"""Asking for a simulation. What can be seen to be wrong is refused here, before any job is queued."""

import secrets
from collections.abc import Callable

from league.models import Season
from league.services.changes import Actor
from races.jobs import Progress, enqueue, run_now
from races.models import Job
from races.simulation.exhibitions import exhibition_weekend
from races.simulation.selectors import rounds_to_simulate
from rules.errors import MalformedError
from rules.messages import Message

MAX_SEED = 2**63 - 1
_FRESH_SEEDS = 1_000_000  # short enough to note down


def start_simulation(season: Season, number: int | None = None, *, seed: int | None = None, actor: Actor) -> Job:
    """Queues round `number`, or the rest of the season."""
    key = f"{season.pk}/{number}/{seed}"
    return enqueue("simulation", season.league, _payload(season, number, seed), user=actor, key=key)


def simulate_now(
    season: Season,
    number: int | None = None,
    *,
    seed: int | None = None,
    on_progress: Callable[[Progress], None] | None = None,
) -> Job:
    """As `start_simulation`, but in this process."""
    return run_now("simulation", season.league, _payload(season, number, seed), on_progress=on_progress)


def start_exhibition(season: Season, track: str, *, seed: int | None = None, actor: Actor) -> Job:
    """Queues an exhibition race. `track` is the name of a bundled one, or of the league's own."""
    payload = {"season": season.pk, "track": exhibition_weekend(season, track).track.name, "seed": _seed(seed)}
    return enqueue("exhibition", season.league, payload, user=actor, key=f"{season.pk}/{payload['track']}/{seed}")


def _payload(season: Season, number: int | None, seed: int | None) -> dict[str, object]:
    return {"season": season.pk, "seed": _seed(seed), "rounds": rounds_to_simulate(season, number)}


def _seed(seed: int | None) -> int:
    if seed is not None and not 0 <= seed <= MAX_SEED:
        raise MalformedError(
            Message("simulation.bad_seed", "A seed is a whole number from 0 to {most}.", most=str(MAX_SEED)), "seed"
        )
    return secrets.randbelow(_FRESH_SEEDS) if seed is None else seed
