import pytest

from league.models import Result, Season
from league.selectors.tables import tables
from races.imports.job import RefusedError
from races.imports.reading.choices import Choices
from races.imports.services import import_now


class Importer:
    """Imports into the league `club`, which is also the `club` fixture's."""

    def __call__(self, content, *, league="club", season="2026", dry_run=False, **choices):
        data = content.encode() if isinstance(content, str) else content
        return import_now(league, season, data, choices=Choices(**choices), dry_run=dry_run)

    def refused(self, content, **options):
        with pytest.raises(RefusedError) as refusal:
            self(content, **options)
        return refusal.value.report

    def asks(self, content, **options):
        """The one question that holds the file up."""
        report = self.refused(content, **options)
        assert (len(report.questions), report.problems) == (1, [])
        return report.questions[0]

    def season(self, league="club", season="2026"):
        return Season.objects.get(league__slug=league, slug=season)

    def drivers(self, **where):
        return {line.driver.name: line.standing.points for line in tables(self.season(**where)).drivers}

    def teams(self, **where):
        return {line.team.name: line.standing.points for line in tables(self.season(**where)).teams}

    def order(self, number):
        """A round's finishers as they came in on the track."""
        results = Result.objects.filter(round__season=self.season(), round__number=number).exclude(place=None)
        return " ".join(results.order_by("place").values_list("driver__name", flat=True))


@pytest.fixture
def importer(db):
    return Importer()
