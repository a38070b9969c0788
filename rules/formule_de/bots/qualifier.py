"""A bot on its time trial: alone, with no wear to count."""

from rules.engine.race import Step
from rules.formule_de.bots.lattice import Lattice
from rules.formule_de.bots.tables import Table
from rules.formule_de.move import Move


def trial_move(table: Table, lattice: Lattice, move: Move) -> Step:
    values, at = table.landing, (move.car.gear - 1) * table.slots
    least, best = 1 << 16, None
    for choice in lattice.menu(move.start, move.shortest, move.longest):
        cost = values[at + choice[0]]
        if cost < least:
            least, best = cost, choice
    return (best[1].space.id, best[2][0]) if best else move.choices()[-1]
