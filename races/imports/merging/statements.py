"""The baseline of all that an import brings beside its rounds, such as an adjustment or a workbook's rules."""

from collections.abc import Callable
from typing import NamedTuple

from league.models import Season
from league.services.changes import ChangeLog
from races.models import SeasonBaseline


class Subject(NamedTuple):
    """What a file says something about. The driver and the team are names."""

    topic: str
    driver: str = ""
    team: str = ""
    detail: str = ""


class Statements:
    """What imports have said of a season, apart from its results.

    `earlier` is what imports have said so far. Put what this one says in `latest`, or None to forget it.
    """

    def __init__(self, season: Season, driver: Callable[[str], str], team: Callable[[str], str]) -> None:
        self._season = season
        self._baseline = SeasonBaseline.objects.filter(season=season).first()
        self.earlier: dict[Subject, object] = {
            Subject(topic, who and driver(who), side and team(side), detail): value
            for topic, who, side, detail, value in (self._baseline.statements if self._baseline else [])
        }
        self.latest: dict[Subject, object] = {}

    def save(self, log: ChangeLog) -> None:
        said = {subject: value for subject, value in (self.earlier | self.latest).items() if value is not None}
        if said == self.earlier:
            return
        statements = [[*subject, said[subject]] for subject in sorted(said)]
        if self._baseline:
            log.update(self._baseline, statements=statements)
        else:
            log.create(SeasonBaseline(season=self._season, statements=statements))
