"""Points given or docked outside a race."""

from league.models import Adjustment, Driver, Round, Season, Team
from league.names import tidy
from league.reasons import reason_to_show
from league.selectors.seasons import last_played
from league.services.changes import Actor, change
from rules.championship.points import Points
from rules.errors import IllegalError
from rules.messages import Listed, Message, Plural
from rules.numbers import as_decimal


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
    """Gives or docks points. They count from the end of round `after`, which by default is the last one run."""
    if driver is None and team is None:
        raise IllegalError(Message("adjustment.no_subject", "Choose a driver, a team or both."), "driver")
    if not points:
        raise IllegalError(Message("adjustment.zero", "An adjustment of 0 changes nothing."), "points")
    if not tidy(reason):
        raise IllegalError(Message("adjustment.no_reason", "Give the reason for the adjustment."), "reason")
    if after is not None and after.season_id != season.pk:
        raise IllegalError(Message("adjustment.other_season", "That round belongs to another season."), "after")
    who = Listed(each.name for each in (driver, team) if each)
    with change(season, actor, _summary(who, points, reason_to_show(tidy(reason)))) as log:
        round_ = None if from_the_start else after or last_played(season)
        return log.create(
            Adjustment(
                season=season, round=round_, driver=driver, team=team, points=as_decimal(points), reason=tidy(reason)
            )
        )


def remove_adjustment(adjustment: Adjustment, *, actor: Actor) -> None:
    summary = Message(
        "adjustment.lifted",
        "Lifted the adjustment of {who}: {reason}",
        who=str(adjustment),
        reason=adjustment.shown_reason,
    )
    with change(adjustment.season, actor, summary) as log:
        log.delete(adjustment)


def _summary(who: Listed, points: Points, reason: Message | str) -> Message:
    if points > 0:
        return Plural(
            "adjustment.gave",
            "Gave {who} {count} point: {reason}",
            "Gave {who} {count} points: {reason}",
            count=points,
            who=who,
            reason=reason,
        )
    return Plural(
        "adjustment.docked",
        "Docked {who} {count} point: {reason}",
        "Docked {who} {count} points: {reason}",
        count=-points,
        who=who,
        reason=reason,
    )
