"""What sets the three skill levels apart."""

from dataclasses import dataclass

from rules.championship.terms import Skill
from rules.formule_de.bots.solver import MOVE
from rules.formule_de.bots.tables import Lookahead


@dataclass(frozen=True, slots=True)
class Style:
    lookahead: Lookahead
    slips: float  # how often it takes the second-best gear, where that is not ruinous
    misjudgement: int  # how far it may misjudge a choice of fittings
    tinkering: int  # construction points that it moves about at random


STYLES = {
    Skill.ROOKIE: Style(Lookahead.ONE_MOVE_AHEAD, slips=0.1, misjudgement=MOVE, tinkering=2),
    Skill.CLUB: Style(Lookahead.FLAG, slips=0.15, misjudgement=MOVE, tinkering=1),
    Skill.ACE: Style(Lookahead.FLAG, slips=0, misjudgement=MOVE // 2, tinkering=0),
}
