"""What the migration makes of seasons and votes stored before they had these columns."""

from datetime import date
from importlib import import_module

from django.apps import apps

from league.models import Entry, Season, Vote
from league.services import calendar, planning, seasons, votes
from rules.championship.terms import OptionalRule

MIGRATION = import_module("league.migrations.0008_settle_seasons_and_votes").Migration


def migrated(flag):
    Season.objects.update(calendar_complete=False, opened_as_next=False)
    for operation in MIGRATION.operations:
        operation.code(apps, None)
    return list(Season.objects.filter(**{flag: True}).values_list("slug", flat=True))


def test_only_a_calendar_that_was_laid_out_becomes_complete(club):
    club.next_season("2027")
    planning.lay_out_calendar(club.season, 3, actor=None)
    calendar.add_round(club.season, actor=None)
    assert migrated("calendar_complete") == ["2027"]


def test_a_next_season_moves_behind_an_undated_closed_one_but_a_past_season_typed_in_stays_put(club):
    club.run(1, "Ada")
    seasons.close_season(club.season, actor=None)
    for slug, first_race in (("next", date(2020, 1, 1)), ("past", date(2019, 1, 1))):
        club.next_season(slug)
        calendar.update_round(club.round(1), date=first_race, actor=None)
    assert migrated("opened_as_next") == ["next"]


def test_votes_are_counted_again_for_those_who_had_left(club):
    for name in ("Ada", "Bo", "Cy", "Di", "Hal"):
        votes.cast_vote(club.season, OptionalRule.HIGH_WING, club[name], name != "Hal", actor=None)
    club.run(1, "Ada")
    Entry.objects.filter(driver__name="Hal").delete()
    migrated("closed")
    added = Vote.objects.exclude(kind="cast").order_by("pk")
    assert list(added.values_list("kind", "driver__name", "electorate", "after_round__number")) == [
        ("lapsed", "Hal", 7, 1),
        ("recount", None, 7, 1),
    ]
