"""The tracks open to a season."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.text import slugify

from league.models import Circuit, Round, Season
from league.names import name_key
from league.track_names import track_key, track_label
from league.wording import words
from rules.championship.terms import Game
from rules.engine.game import Figure
from rules.games import engine_for
from rules.messages import Labelled, Listed, Message


@dataclass(frozen=True)
class AvailableTrack:
    name: str
    text: str
    circuit: Circuit | None = None  # None for a bundled one

    @classmethod
    def of(cls, circuit: Circuit) -> "AvailableTrack":
        return cls(circuit.name, circuit.text, circuit)

    @property
    def label(self) -> Labelled | str:
        """What a reader calls it. A league's own keeps the name that was typed."""
        return self.name if self.circuit else track_label(self.name)

    @property
    def slug(self) -> str:
        return f"own-{self.circuit.pk}" if self.circuit else slugify(self.name)


def figures_of(season: Season) -> Sequence[Figure]:
    return engine_for(Game(season.game)).figures(season.overrides)


def track_noun(season: Season) -> str:
    return "circuit" if season.game == Game.FORMULE_DE else "board"


def own_circuits(season: Season) -> QuerySet[Circuit]:
    """The league's own tracks for the season's game. F-3 and F-1 share their boards."""
    circuits = season.league.circuits.order_by("key")
    return (
        circuits.filter(game=season.game) if season.game == Game.FORMULE_DE else circuits.exclude(game=Game.FORMULE_DE)
    )


def bundled_tracks(season: Season) -> list[AvailableTrack]:
    return [AvailableTrack(name, text) for name, text in engine_for(Game(season.game)).tracks().items()]


def tracks_of(season: Season) -> list[AvailableTrack]:
    """Every track open to the season, the league's own first: one named like a bundled one takes its place."""
    return [AvailableTrack.of(each) for each in own_circuits(season)] + bundled_tracks(season)


def find_track(season: Season, name: str) -> AvailableTrack | None:
    return _called(name, tracks_of(season))


def _called(name: str, tracks: Sequence[AvailableTrack]) -> AvailableTrack | None:
    """The first track of that very name, or else the first that has it in another language."""
    return next((track for key in (name_key, track_key) for track in tracks if key(track.name) == key(name)), None)


def track_choices(tracks: Sequence[AvailableTrack]) -> list[tuple[str, str]]:
    """Each track's name and its label in the reader's language, without those whose place another has taken."""
    labelled = [(track, words(track.label)) for track in tracks]
    return [(track.name, label) for track, label in labelled if _called(label, tracks) is track]


def track_for(round_: Round) -> AvailableTrack:
    """The track that a round is simulated on: the one it names, or else a bundled one in its turn."""
    bundled = bundled_tracks(round_.season)
    return find_track(round_.season, round_.circuit or round_.name) or bundled[(round_.number - 1) % len(bundled)]


def rounds_due_on(circuit: Circuit) -> list[Round]:
    """The rounds still to run that name this track. Those raced already, and closed seasons, are the past."""
    rounds = Round.objects.filter(season__league=circuit.league_id, season__closed=False, results=None)
    return [
        each
        for each in rounds.select_related("season").order_by("season", "number")
        if track_key(each.circuit or each.name) == track_key(circuit.name)
        and (track := find_track(each.season, each.circuit or each.name))
        and track.circuit == circuit
    ]


def removal_warning(circuit: Circuit) -> Message | None:
    """What removing this track would do to the calendar, if anything."""
    due = [each for each in rounds_due_on(circuit) if each.state != Round.State.CANCELLED]
    if not due:
        return None
    rounds = Listed(
        Message("track.round_of", "round {round} of {season}", round=each.number, season=each.season.name)
        for each in due
    )
    if any(track_key(each.name) == track_key(circuit.name) for each in bundled_tracks(due[0].season)):
        return Message(
            "track.bundled_returns",
            "{track} is on the calendar for {rounds}. Without yours, a simulation uses the bundled one of that name.",
            track=circuit.name,
            rounds=rounds,
        )
    return Message(
        "track.in_use",
        "{track} is on the calendar for {rounds}. Without it, a simulation uses a bundled one in its place.",
        track=circuit.name,
        rounds=rounds,
    )
