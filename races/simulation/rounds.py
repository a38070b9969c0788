"""Simulating one round, as one change that can be undone."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from league.models import Race, Season
from league.names import name_key
from league.services.changes import Actor, change
from races.simulation.preparing import prepare_round
from races.simulation.recording import record
from races.simulation.weekends import Played, Weekend, dice_for, play
from races.tracks.selectors import track_noun

Rehearsal = Mapping[int, Played]  # by table


class RaceReport(NamedTuple):
    round: int
    table: int
    track: str
    winner: str  # empty if nobody finished
    replay: str
    warning: str


class _RehearsedError(Exception):
    """Rolls back what a rehearsal wrote."""


def rehearse_round(season: Season, number: int, seed: int) -> Rehearsal:
    """Plays the round and keeps nothing. Solving a track takes seconds, which must not be spent holding the lock."""
    weekends: dict[Race, Weekend] = {}
    with suppress(_RehearsedError), change(season, None, ""):
        weekends = prepare_round(season, number, seed, actor=None)
        raise _RehearsedError
    return {race.table: _play(race, weekend, seed) for race, weekend in weekends.items()}


def simulate_round(season: Season, number: int, seed: int, rehearsal: Rehearsal, *, actor: Actor) -> list[RaceReport]:
    """Records each table that has no result. A rehearsed race is played again only if the league has moved on."""
    reports = []
    with change(season, actor, f"Simulated round {number}"):
        for race, weekend in prepare_round(season, number, seed, actor=actor).items():
            played = rehearsal.get(race.table)
            if played is None or played.setup != weekend.setup:
                played = _play(race, weekend, seed)
            replay = record(race, weekend, played, seed, actor=actor).get_absolute_url()
            track = weekend.track.name
            reports.append(RaceReport(number, race.table, track, played.winner, replay, _warning(race, track)))
    return reports


def _play(race: Race, weekend: Weekend, seed: int) -> Played:
    return play(weekend.setup, dice_for(seed, race.round.number, race.table, "race"))


def _warning(race: Race, track: str) -> str:
    named = race.round.circuit or race.round.name
    if not named or name_key(named) == name_key(track):
        return ""
    return f"There is no {track_noun(race.round.season)} called {named}, so {track} took its place."
