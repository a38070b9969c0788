"""What the tables say, in words."""

from typing import NamedTuple

from django.utils import translation
from django.utils.translation import gettext as _

from league.display import round_news
from league.display.tables import is_final, signed
from league.reasons import reason_to_show
from league.selectors.fixtures import fixture
from league.selectors.tables import Tables
from league.wording import words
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


def summary(tables: Tables) -> str:
    """The moment and the leaders, for a link preview. Its readers are the club's, so it is in the league's language."""
    with translation.override(tables.record.season.league.language):
        if not tables.rounds:
            return _("Before the first race.")
        leaders = words(round_news.leaders(tables))
        return _("%(moment)s: %(leaders)s.") % {"moment": moment(tables), "leaders": leaders}


def adjustments(tables: Tables, after: int | None) -> list[AdjustmentLine]:
    """The adjustments that the tables count."""
    past = {None, *(each.number for each in tables.record.facts.through(after))}
    lines = []
    for each in tables.record.facts.adjustments:
        if each.round in past:
            subjects = tables.roster.drivers.get(each.driver or 0), tables.roster.teams.get(each.team or 0)
            who = words(Listed(subject.name for subject in subjects if subject))
            lines.append(AdjustmentLine(who, signed(each.points), each.round, words(reason_to_show(each.reason))))
    return lines
