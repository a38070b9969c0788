"""The tracks open to a season."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.text import slugify

from league.models import Circuit, Round, Season
from league.names import name_key
from rules.championship.terms import Game
from rules.engine.game import Figure
from rules.games import engine_for


@dataclass(frozen=True)
class Track:
    name: str
    text: str
    circuit: Circuit | None = None  # None for a bundled one

    @classmethod
    def of(cls, circuit: Circuit) -> "Track":
        return cls(circuit.name, circuit.text, circuit)

    @property
    def slug(self) -> str:
        return f"own-{self.circuit.pk}" if self.circuit else slugify(self.name)


def figures_of(season: Season) -> Sequence[Figure]:
    return engine_for(Game(season.game)).figures(season.overrides)


def track_noun(season: Season) -> str:
    return "circuit" if season.game == Game.FORMULE_DE else "board"


def own_circuits(season: Season) -> QuerySet[Circuit]:
    """F-3 and F-1 share their boards."""
    circuits = season.league.circuits.order_by("key")
    return (
        circuits.filter(game=season.game) if season.game == Game.FORMULE_DE else circuits.exclude(game=Game.FORMULE_DE)
    )


def bundled_tracks(season: Season) -> list[Track]:
    return [Track(name, text) for name, text in engine_for(Game(season.game)).tracks().items()]


def tracks_of(season: Season) -> list[Track]:
    """The league's own first: one named like a bundled track is raced in its place."""
    return [Track.of(each) for each in own_circuits(season)] + bundled_tracks(season)


def find_track(season: Season, name: str) -> Track | None:
    return next((track for track in tracks_of(season) if name_key(track.name) == name_key(name)), None)


def track_for(round_: Round) -> Track:
    """A round on a board that Pitwall has no figures for takes its turn among the bundled ones."""
    bundled = bundled_tracks(round_.season)
    return find_track(round_.season, round_.circuit or round_.name) or bundled[(round_.number - 1) % len(bundled)]
