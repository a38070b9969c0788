"""Keeping a league's own tracks, and a season's overrides of its game's table."""

from collections.abc import Mapping

from django.db.models import Exists, OuterRef

from league.models import Circuit, Race, Round, Season
from league.models.races import MACHINES
from league.names import tidy
from league.services.changes import Actor, ChangeLog, change
from league.services.roster import add_named, rename
from league.track_names import track_key, track_name_in
from races.models import SimulatedRace
from races.tracks.selectors import removal_warning, rounds_due_on
from rules.championship.terms import Game
from rules.errors import IllegalError
from rules.figure_words import figure_in_words
from rules.games import engine_for
from rules.messages import Listed, Message

MAX_TRACKS = 200
MAX_FIGURE = 200  # characters


def add_track(season: Season, name: str, text: str, *, actor: Actor) -> Circuit:
    """Adds a track for the season's game, open to every season of the league that plays it."""
    circuit = Circuit(league=season.league, name=name, game=season.game, text=_checked(Game(season.game), text))
    with change(season.league, actor):
        if season.league.circuits.count() >= MAX_TRACKS:
            raise IllegalError(
                Message(
                    "track.too_many",
                    "A league keeps at most {most} circuits and boards. Remove one first.",
                    most=MAX_TRACKS,
                )
            )
        return add_named([circuit], actor=actor)[0]


def update_track(circuit: Circuit, name: str, text: str, *, actor: Actor) -> None:
    """Changes a track. Only rounds still to run follow a new name: a race keeps the name and layout that it had."""
    text = _checked(Game(circuit.game), text)
    with change(
        circuit.league, actor, Message("track.changed", "Changed the circuit {track}", track=circuit.name)
    ) as log:
        circuit.refresh_from_db()
        old_name, due = circuit.name, rounds_due_on(circuit)
        rename(circuit, name, actor=actor)
        log.update(circuit, text=text)
        if circuit.name != old_name:
            for round_ in due:
                log.update(round_, circuit=circuit.name)


def remove_track(circuit: Circuit, *, actor: Actor) -> Message | None:
    """Removes a track, and returns a warning if rounds still to run were to use it."""
    with change(
        circuit.league, actor, Message("track.removed", "Removed the circuit {track}", track=circuit.name)
    ) as log:
        warning = removal_warning(circuit)
        log.delete(circuit)
    return warning


def note_substitutes(log: ChangeLog, **signal: object) -> None:
    """Ends a change to results or rounds: a round whose every result was simulated on another track says which.

    A correction by hand does not move the race, so the note stays until the result is cleared.
    """
    if not log.wrote_to(Race, Round, SimulatedRace):
        return
    by_people = Race.objects.filter(round=OuterRef("pk")).exclude(source__in=("", *MACHINES))
    at_a_table = by_people.exclude(Exists(SimulatedRace.objects.filter(race=OuterRef("pk"))))
    track = SimulatedRace.objects.filter(race__round=OuterRef("pk"), race__source__in=MACHINES).values("track")
    rounds = Round.objects.filter(season__in=log.writes.touched_seasons()).annotate(
        simulated_on=track[:1], by_people=Exists(by_people), at_a_table=Exists(at_a_table)
    )
    for round_ in rounds.exclude(raced_on="", simulated_on__isnull=True):
        named, used = round_.circuit or round_.name, round_.simulated_on or ""
        if round_.by_people:
            used = "" if round_.at_a_table else round_.raced_on
        substitute = used if named and track_key(named) != track_key(used) else ""
        if track_key(substitute) != track_key(round_.raced_on):
            log.update(round_, raced_on=track_name_in(log.league.language, substitute))


def set_overrides(season: Season, values: Mapping[str, str], *, actor: Actor) -> None:
    """Replaces the season's overrides. A value that is blank, or the same as the game's own, is no override."""
    engine = engine_for(Game(season.game))
    standard = {figure.key: figure.value for figure in engine.figures({})}
    overrides = {
        key: tidy(value) for key, value in sorted(values.items()) if tidy(value) not in ("", standard.get(key))
    }
    labels = {figure.key: figure.label for figure in engine.figures(overrides)}
    with change(season, actor) as log:
        before, after = standard | season.overrides, standard | overrides
        changed = [
            Message("figures.set", "{figure} to {value}", figure=labels[key], value=figure_in_words(value))
            for key, value in after.items()
            if value != before[key]
        ]
        log.summary = log.summary or Message(
            "figures.changed",
            "Changed the game's figures in {season}: {changes}",
            season=season.name,
            changes=Listed(changed, ","),
        )
        log.update(season, overrides=overrides)


def _checked(game: Game, text: str) -> str:
    engine_for(game).draw(text)
    return text.replace("\r\n", "\n")
