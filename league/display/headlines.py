"""What the tables say, in words."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from league.display.tables import StandingsTable, is_final, signed
from league.selectors.fixtures import fixture
from league.selectors.tables import Tables
from league.wording import words
from rules.championship.grids import PODIUM
from rules.messages import Listed


class AdjustmentLine(NamedTuple):
    who: str
    points: str
    round: int | None
    reason: str


def moment(tables: Tables) -> str:
    """The point of the season that the tables show."""
    if not tables.rounds:
        return _("Before the first race")
    if is_final(tables):
        return _("Final standings")
    last = tables.rounds[-1]
    named, details = last.name or last.track, {"number": last.number, "title": last.title}
    if fixture(tables.record, tables.roster, last.number).under_way:
        return (_("During round %(number)s, %(title)s") if named else _("During round %(number)s")) % details
    return (_("After round %(number)s, %(title)s") if named else _("After round %(number)s")) % details


def summary(tables: Tables, drivers: StandingsTable) -> str:
    """The moment and the leaders, for a link preview."""
    leaders = ", ".join(f"{row.name} {row.points}" for row in drivers.rows[:PODIUM])
    return f"{moment(tables)}: {leaders}." if tables.rounds else f"{moment(tables)}."


def adjustments(tables: Tables, after: int | None) -> list[AdjustmentLine]:
    """The adjustments that the tables count."""
    past = {None, *(each.number for each in tables.record.facts.through(after))}
    lines = []
    for each in tables.record.facts.adjustments:
        if each.round in past:
            subjects = tables.roster.drivers.get(each.driver or 0), tables.roster.teams.get(each.team or 0)
            who = words(Listed(subject.name for subject in subjects if subject))
            lines.append(AdjustmentLine(who, signed(each.points), each.round, each.reason))
    return lines
