"""Keeping a league's own tracks, and a season's overrides of its game's table."""

from collections.abc import Mapping

from league.models import Circuit, Round, Season
from league.names import name_key, tidy
from league.services.changes import Actor, change
from league.services.roster import add_named, rename
from rules.championship.terms import Game
from rules.errors import IllegalError
from rules.games import engine_for

MAX_TRACKS = 200
MAX_FIGURE = 200  # characters


def add_track(season: Season, name: str, text: str, *, actor: Actor) -> Circuit:
    """For the season's game, and open to every season of the league that plays it."""
    circuit = Circuit(league=season.league, name=name, game=season.game, text=_checked(Game(season.game), text))
    with change(season.league, actor, ""):
        if season.league.circuits.count() >= MAX_TRACKS:
            raise IllegalError(f"A league keeps at most {MAX_TRACKS} circuits and boards. Remove one first.")
        return add_named([circuit], actor=actor)[0]


def update_track(circuit: Circuit, name: str, text: str, *, actor: Actor) -> None:
    """Rounds follow a new name. Races already simulated keep the track as it was."""
    text = _checked(Game(circuit.game), text)
    with change(circuit.league, actor, f"Changed the circuit {circuit}") as log:
        old_key = circuit.key
        rename(circuit, name, actor=actor)
        log.update(circuit, text=text)
        for round_ in Round.objects.filter(season__league=circuit.league).select_related("season"):
            same_game = (round_.season.game == Game.FORMULE_DE) == (circuit.game == Game.FORMULE_DE)
            if name_key(round_.circuit) == old_key and same_game:
                log.update(round_, circuit=circuit.name)


def remove_track(circuit: Circuit, *, actor: Actor) -> None:
    with change(circuit.league, actor, f"Removed the circuit {circuit}") as log:
        log.delete(circuit)


def set_overrides(season: Season, values: Mapping[str, str], *, actor: Actor) -> None:
    """Replaces the season's overrides. A value that is blank, or the same as the game's own, is no override."""
    engine = engine_for(Game(season.game))
    standard = {figure.key: figure.value for figure in engine.figures({})}
    overrides = {
        key: tidy(value) for key, value in sorted(values.items()) if tidy(value) not in ("", standard.get(key))
    }
    engine.figures(overrides)
    with change(season, actor, "") as log:
        before, after = standard | season.overrides, standard | overrides
        changed = [f"{key} to {value}" for key, value in after.items() if value != before[key]]
        log.summary = log.summary or f"Changed the game's figures in {season}: {'; '.join(changed)}"
        log.update(season, overrides=overrides)


def _checked(game: Game, text: str) -> str:
    engine_for(game).draw(text)
    return text.replace("\r\n", "\n")
