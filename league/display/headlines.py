"""What the tables say, in words."""

from typing import NamedTuple

from league.display.tables import StandingsTable, is_final, signed
from league.selectors.tables import Tables
from rules.championship.grids import PODIUM


class AdjustmentLine(NamedTuple):
    who: str
    points: str
    round: int | None
    reason: str


def moment(tables: Tables) -> str:
    if not tables.rounds:
        return "Before the first race"
    if is_final(tables):
        return "Final standings"
    last = tables.rounds[-1]
    return f"After round {last.number}" + (f", {last.title}" if last.name or last.circuit else "")


def summary(tables: Tables, drivers: StandingsTable) -> str:
    """For a link preview."""
    leaders = ", ".join(f"{row.name} {row.points}" for row in drivers.rows[:PODIUM])
    return f"{moment(tables)}: {leaders}." if tables.rounds else f"{moment(tables)}."


def adjustments(tables: Tables, after: int | None) -> list[AdjustmentLine]:
    """Those that the tables count."""
    past = {None, *(each.number for each in tables.record.facts.through(after))}
    lines = []
    for each in tables.record.facts.adjustments:
        if each.round in past:
            subjects = tables.roster.drivers.get(each.driver or 0), tables.roster.teams.get(each.team or 0)
            who = " and ".join(subject.name for subject in subjects if subject)
            lines.append(AdjustmentLine(who, signed(each.points), each.round, each.reason))
    return lines
