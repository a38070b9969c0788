"""Points given or docked outside a race."""

from league.models import Adjustment, Driver, Round, Season, Team
from league.names import tidy
from league.selectors.seasons import last_played
from league.services.changes import Actor, change
from rules.championship.points import Points
from rules.errors import IllegalError
from rules.numbers import as_decimal, format_points


def adjust(
    season: Season,
    points: Points,
    reason: str,
    *,
    actor: Actor,
    driver: Driver | None = None,
    team: Team | None = None,
    after: Round | None = None,
    from_the_start: bool = False,
) -> Adjustment:
    """It counts from the end of round `after`, which by default is the last one run."""
    if driver is None and team is None:
        raise IllegalError("Choose a driver, a team or both.", "driver")
    if not points:
        raise IllegalError("An adjustment of 0 changes nothing.", "points")
    if not tidy(reason):
        raise IllegalError("Give the reason for the adjustment.", "reason")
    if after is not None and after.season_id != season.pk:
        raise IllegalError("That round belongs to another season.", "after")
    who = " and ".join(str(each) for each in (driver, team) if each)
    amount = f"{format_points(max(points, -points))} point{'s' * (points not in (1, -1))}"
    with change(season, actor, f"{'Gave' if points > 0 else 'Docked'} {who} {amount}: {tidy(reason)}") as log:
        round_ = None if from_the_start else after or last_played(season)
        return log.create(
            Adjustment(
                season=season, round=round_, driver=driver, team=team, points=as_decimal(points), reason=tidy(reason)
            )
        )


def remove_adjustment(adjustment: Adjustment, *, actor: Actor) -> None:
    with change(adjustment.season, actor, f"Lifted the adjustment of {adjustment}: {adjustment.reason}") as log:
        log.delete(adjustment)
