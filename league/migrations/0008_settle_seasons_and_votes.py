"""Gives the seasons already stored what the history says of them, and counts their votes again."""

import datetime
from collections.abc import Iterator
from typing import Any

from django.db import migrations


def _created(apps: Any, label: str, summary: str) -> set[int]:
    """The ids of the rows made by changes whose summary, stored as a sentence in those days, began so."""
    changes = apps.get_model("league", "Change").objects
    found = [pk for pk, said in changes.values_list("pk", "summary").iterator() if str(said).startswith(summary)]
    steps = (step for pk in found for step in changes.values_list("rows", flat=True).get(pk=pk))
    return {pk for model, pk, before, _ in steps if model == label and before is None}


def _mark_complete_calendars(apps: Any, schema_editor: Any) -> None:
    one_at_a_time = _created(apps, "league.round", "Added round")
    for season in apps.get_model("league", "Season").objects.all():
        rounds = list(season.rounds.order_by("number"))
        if rounds and rounds[-1].planned and any(each.planned and each.pk not in one_at_a_time for each in rounds):
            season.calendar_complete = True
            season.save(update_fields=["calendar_complete"])


def _mark_next_seasons(apps: Any, schema_editor: Any) -> None:
    """A past season typed in through the same page must stay where its dates put it.

    So a mark may move a season only behind closed seasons that have no dates, where nobody meant it to be ahead.
    """
    opened = _created(apps, "league.season", "Opened the season")
    for league in apps.get_model("league", "League").objects.all():
        earlier: list[tuple[datetime.date, bool]] = []
        for season in league.seasons.order_by("pk"):
            dates = season.rounds.exclude(state="cancelled").exclude(date=None).values_list("date", flat=True)
            first_race = min(dates, default=None)
            filed = first_race or max([season.created_on, *(date for date, _ in earlier)])
            if earlier and season.pk in opened and all(may_pass for date, may_pass in earlier if date > filed):
                season.opened_as_next = True
                season.save(update_fields=["opened_as_next"])
            earlier.append((filed, season.closed and first_race is None))


def _recount_votes(apps: Any, schema_editor: Any) -> None:
    votes, accidents = apps.get_model("league", "Vote"), apps.get_model("league", "Accident").objects
    for season in apps.get_model("league", "Season").objects.filter(closed=False, votes__isnull=False).distinct():
        ended = accidents.filter(harm="career_over", race__round__season=season).values("driver")
        voters = set(season.entries.exclude(role="guest").exclude(driver__in=ended).values_list("driver", flat=True))
        played = season.rounds.filter(results__isnull=False).exclude(state="cancelled").distinct()
        last = max(played, key=lambda each: (each.run_after or each.number, each.run_turn), default=None)
        for rule in sorted(set(season.votes.values_list("rule", flat=True))):
            for kind, driver, ayes in _leavings(list(season.votes.filter(rule=rule).order_by("pk")), voters):
                details = {"kind": kind, "driver_id": driver, "ayes": ayes, "electorate": len(voters)}
                votes.objects.create(season=season, rule=rule, after_round=last, **details)


def _leavings(votes: list[Any], voters: set[int]) -> Iterator[tuple[str, int | None, int]]:
    standing: dict[int, int] = {}
    for vote in votes:
        standing = standing | {vote.driver_id: vote.ayes} if vote.driver_id else {}
    yield from (("lapsed", driver, 0) for driver in standing if driver not in voters)
    ayes = sum(yes for driver, yes in standing.items() if driver in voters)
    if 2 * ayes > len(voters) and 2 * ayes <= votes[-1].electorate:
        yield "recount", None, ayes


def _forget_leavings(apps: Any, schema_editor: Any) -> None:
    apps.get_model("league", "Vote").objects.exclude(kind="cast").delete()


class Migration(migrations.Migration):
    dependencies = [("league", "0007_seasons_and_votes")]

    operations = [
        migrations.RunPython(_mark_complete_calendars, migrations.RunPython.noop),
        migrations.RunPython(_mark_next_seasons, migrations.RunPython.noop),
        migrations.RunPython(_recount_votes, _forget_leavings),
    ]
