"""Which engine plays which game."""

from rules.championship.terms import Game
from rules.engine.game import Engine


def engine_for(game: Game) -> Engine:
    # Imported on demand: the bots need numpy, which most pages and commands can do without.
    if game is Game.FORMULE_DE:
        from rules.formule_de.engine import ENGINE

        return ENGINE
    from rules.cockpit.engine import F1_ENGINE, F3_ENGINE

    return F1_ENGINE if game is Game.COCKPIT_F1 else F3_ENGINE
