"""A bot on its time trial: alone, with no wear to count."""

from rules.engine.race import Step
from rules.formule_de.bots.lattice import Lattice
from rules.formule_de.bots.tables import Table
from rules.formule_de.move import Move


def trial_move(table: Table, lattice: Lattice, move: Move) -> Step:
    values_of, _, choices = lattice.menu(move.start, move.shortest, move.longest)
    if not choices:
        return move.choices()[-1]
    values = values_of(table.landing[move.car.gear - 1])[: len(choices)]
    landing, lengths = choices[values.index(min(values))]
    return landing.space.id, lengths[0]
