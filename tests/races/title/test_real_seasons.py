from statistics import fmean

import pytest

from benchmarks._forecast_scores import real_trials
from league.models import Season
from league.selectors.facts import roster, season_record
from league.selectors.title import SeasonOutlook, titles
from races.imports.services import import_now
from rules.championship.remaining import rounds_left
from rules.forecast.field import as_it_stood
from rules.forecast.pace import Tuning


def test_the_model_names_winners_better_than_points_do(db, real_seasons):
    trials = [trial for each in real_trials(real_seasons).values() for trial in each]
    assert fmean(trial.loss(Tuning()) for trial in trials) < fmean(trial.baseline_loss() for trial in trials)


@pytest.mark.parametrize(
    ("year", "champion", "round_"),
    [(1992, "Nigel Mansell", 11), (1993, "Alain Prost", 14), (1994, "Michael Schumacher", 16)],
)
def test_real_titles_are_clinched_in_the_round_that_they_were(db, real_seasons, year, champion, round_):
    import_now("f1", str(year), (real_seasons / f"results-{year}.csv").read_bytes())
    season = Season.objects.get()

    def clinched_after(played):
        history = [as_it_stood(season_record(season).facts, played)]
        found = titles(SeasonOutlook(history, rounds_left(history, range(played + 1, 17))), roster(season.league))
        return [each.name for each in found.drivers.contenders if each.clinched]

    assert (clinched_after(round_ - 1), clinched_after(round_)) == ([], [champion])
