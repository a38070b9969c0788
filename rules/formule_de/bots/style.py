"""What sets the three skill levels apart."""

from dataclasses import dataclass

from rules.championship.terms import Skill
from rules.formule_de.bots.solver import MOVE
from rules.formule_de.bots.tables import Sight


@dataclass(frozen=True, slots=True)
class Style:
    sight: Sight
    slips: float  # how often it takes the second-best gear, where that is not ruinous
    whim: int  # how far it may misjudge a choice of fittings
    tinkering: int  # construction points that it moves about at random


STYLES = {
    Skill.ROOKIE: Style(Sight.ONE_MOVE_AHEAD, slips=0.1, whim=MOVE, tinkering=2),
    Skill.CLUB: Style(Sight.FLAG, slips=0.15, whim=MOVE, tinkering=1),
    Skill.ACE: Style(Sight.FLAG, slips=0, whim=MOVE // 2, tinkering=0),
}
