"""Simulating one round, as one change that can be undone."""

from collections.abc import Mapping
from typing import NamedTuple

from league.models import Race, Season
from league.services.changes import Actor, change
from league.services.dry_run import dry_run
from league.track_names import track_key, track_label
from races.simulation.preparing import prepare_round, simulation_summary
from races.simulation.recording import record
from races.simulation.weekends import PlayedRace, Weekend, dice_for, play
from rules.messages import Message

PlayedTables = Mapping[int, PlayedRace]  # by table number


class RaceReport(NamedTuple):
    round: int
    table: int
    track: str
    winner: str  # empty if nobody finished
    replay: str
    warning: Message | str  # empty if there is none


def play_round(season: Season, number: int, seed: int) -> PlayedTables:
    """The round's races, played but not recorded. Solving a track takes seconds, too long to hold the lock."""
    with dry_run(season) as copy:
        weekends = prepare_round(copy, number, seed, actor=None)
    return {race.table: _play(race, weekend, seed) for race, weekend in weekends.items()}


def simulate_round(season: Season, number: int, seed: int, tables: PlayedTables, *, actor: Actor) -> list[RaceReport]:
    """Records each table that has no result. One of `tables` is played again only if the league has moved on."""
    reports = []
    with change(season, actor, simulation_summary(number)):
        for race, weekend in prepare_round(season, number, seed, actor=actor).items():
            played = tables.get(race.table)
            if played is None or played.setup != weekend.setup:
                played = _play(race, weekend, seed)
            replay = record(race, weekend, played, seed, actor=actor).get_absolute_url()
            track = weekend.track.name
            reports.append(RaceReport(number, race.table, track, played.winner, replay, _warning(race, track)))
    return reports


def _play(race: Race, weekend: Weekend, seed: int) -> PlayedRace:
    return play(weekend.setup, dice_for(seed, race.round.number, race.table, "race"))


def _warning(race: Race, track: str) -> Message | str:
    named = race.round.circuit or race.round.name
    if not named or track_key(named) == track_key(track):
        return ""
    return Message(
        "simulation.track_replaced",
        "There is no circuit or board called {named}, so {track} took its place.",
        named=named,
        track=track_label(track),
    )
