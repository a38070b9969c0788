"""A small league for tests, driven through the real services."""

import pytest
from django.contrib.auth.models import User
from django.db import connection

from league.models import Access, Driver, League, Team
from league.selectors.sheets import race_sheet
from league.selectors.tables import tables
from league.services import calendar, entries, leagues, results, roster, seasons
from league.services.results import Finish
from rules.championship.terms import Status
from tests.support.database import LeagueRows

FIELD = {"Red": ["Ada", "Bo"], "Blue": ["Cy", "Di"], "Green": ["Ed", "Flo"], "Gold": ["Gus", "Hal"]}


class Club:
    """The league `slug`, in its season 2026. `club["Ada"]` is a driver and `club["Red"]` a team."""

    _built = {}

    def __init__(self, slug="club", field=FIELD, rounds=4, is_public=True, **season):
        """The first league of a test is built once, and copied for each later test that asks for the same."""
        recipe = repr((slug, field, rounds, is_public, season))
        is_first = connection.in_atomic_block and not League.objects.exists()
        if is_first and recipe in self._built:
            self._built[recipe].put_back()
            self.league = League.objects.get()
            self.season = self.league.seasons.get()
            return
        self._build(slug, field, rounds, is_public, season)
        if is_first:
            self._built[recipe] = LeagueRows()

    def _build(self, slug, field, rounds, is_public, season):
        self.league = leagues.create_league(slug, f"{slug.title()} League", actor=None, is_public=is_public)
        self.season = seasons.create_season(self.league, "2026", actor=None, **season)
        for name, drivers in field.items():
            team = roster.add_team(self.league, name, actor=None)
            for driver in drivers:
                entries.enter(self.season, roster.add_driver(self.league, driver, actor=None), team, actor=None)
        for _ in range(rounds):
            calendar.add_round(self.season, actor=None)
        if rounds:
            calendar.set_calendar_complete(self.season, True, actor=None)

    def __getitem__(self, name):
        return roster.find(Driver, self.league, name) or roster.find(Team, self.league, name)

    def member(self, role: Access, username=None):
        """The account counts as having a password, though none would match it."""
        user = User.objects.create(username=username or f"{self.league.slug}-{role.name.lower()}")
        leagues.set_role(self.league, user, role, actor=None)
        return user

    def set(self, **settings):
        seasons.change_rules(self.season, {key: str(value) for key, value in settings.items()}, actor=None)

    def next_season(self, slug):
        self.season = seasons.next_season(self.league, slug, actor=None)

    def round(self, number):
        return self.season.rounds.filter(number=number).first() or calendar.add_round(self.season, number, actor=None)

    def race(self, number, table=1):
        return calendar.table_of(self.round(number), table, actor=None)

    def finish(self, name, place=None, **details):
        driver = self[name] or roster.add_driver(self.league, name, actor=None)
        entry = self.season.entries.filter(driver=driver).first()
        defaults = {"team": entry and entry.team, "status": Status.FINISHED if place else Status.RETIRED}
        return Finish(driver, place=place, **defaults | details)

    def run(self, number, order, retired="", table=1, **options):
        """`order` and `retired` are names separated by spaces."""
        finishes = [self.finish(name, place) for place, name in enumerate(order.split(), 1)]
        finishes += [self.finish(name, out_order=turn) for turn, name in enumerate(retired.split(), 1)]
        race = self.race(number, table)
        results.record_result(race, finishes, **{"actor": None} | options)
        return race

    def points(self, after=None):
        """Of every driver and team that has any."""
        table = tables(self.season, after)
        named = [(line.driver, line) for line in table.drivers] + [(line.team, line) for line in table.teams]
        return {who.name: line.standing.points for who, line in named if line.standing.points}

    def sheet(self, number=None):
        return race_sheet(self.season, number)

    def car(self, name, number=None):
        """The driver's line on a sheet."""
        sheet = self.sheet(number)
        lines = [*sheet.sitting_out, *sheet.reserves, *(each for table in sheet.tables for each in table.drivers)]
        return next(each for each in lines if each.driver.name == name)

    @property
    def last_change(self):
        return self.league.changes.first()


def speak(league, language):
    """Gives the league a language, as its owner would."""
    kept = {"name": league.name, "is_public": league.is_public, "time_zone": league.time_zone}
    leagues.update_league(league, actor=None, language=language, **kept)


@pytest.fixture
def club(db):
    return Club()
