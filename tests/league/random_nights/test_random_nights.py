"""Whatever organisers do, correct and undo, the record is the one that a clean entry of its facts would give.

CI runs it on SQLite and on PostgreSQL. PITWALL_RANDOM_NIGHTS=200 tries more seeds.
"""

import os
from collections import Counter
from random import Random

import pytest
from django.db import transaction

from league.models import Race
from league.selectors.results import classifications
from league.services import entries, roster
from league.services.dry_run import dry_run
from league.services.undo import undo
from rules.championship.terms import Role
from rules.errors import RuleError
from tests.league.random_nights.afresh import as_read, build_afresh
from tests.league.random_nights.organiser import HOW_OFTEN, NothingToDoError, Organiser
from tests.league.services.test_undo import whole_record
from tests.support.club import Club
from tests.support.night import fund

SEEDS, STEPS = int(os.environ.get("PITWALL_RANDOM_NIGHTS", "4")), 50


def new_club(slug, table_size):
    club = Club(slug, {"Red": ["Ada", "Bo"], "Blue": ["Cy", "Di"], "Green": ["Ed", "Flo"]}, rounds=2)
    entries.enter(
        club.season, roster.add_driver(club.league, "Spare", actor=None), club["Red"], role=Role.ALTERNATE, actor=None
    )
    if table_size:
        club.set(table_size=table_size)
    for name, amount in (("Ada", 90), ("Bo", 30), ("Cy", 60), ("Ed", 25), ("Red", 6), ("Blue", 3)):
        fund(club, name, amount)
    return club


def check_everyone_has_one_table(club, round_):
    sheet = club.sheet(round_.number)
    seated = Counter(car.driver for table in sheet.tables for car in table.drivers)
    assert set(seated.values()) <= {1}
    for table in sheet.tables:
        there = {car.driver.pk for car in table.drivers} | {car.driver.pk for car in sheet.sitting_out}
        facts = (table.race.spends.all(), table.race.accidents.filter(session="race"))
        assert {fact.driver_id for each in facts for fact in each} <= there
    to_run = [table for table in sheet.tables if not table.has_result]
    said = dict(round_.attendances.values_list("driver", "coming"))
    regulars = set(club.season.entries.filter(role=Role.REGULAR).values_list("driver", flat=True))
    lent = {car.stands_in_for for car in sheet.everyone}
    for car in sheet.reserves if to_run else ():
        is_coming = said.get(car.driver.pk, car.driver.pk in regulars)
        missed_their_race = round_.seats.filter(driver=car.driver).exclude(race__source="").exists()
        team_cars = [each for each in (*to_run[0].drivers, *sheet.sitting_out) if car.team and each.team == car.team]
        has_no_car = car.driver in lent or (len(team_cars) >= 2 and not club.season.rules.table_size)
        assert not is_coming or missed_their_race or has_no_car, f"{car.driver} is coming, but at no table"


def check_the_accidents_tell_the_end(race):
    serious = race.accidents.filter(session="race").exclude(harm="unhurt")
    assert race.stopped == serious.filter(first_lap=False).exists()
    assert min(1, serious.filter(first_lap=True).count()) <= race.restarts <= serious.filter(first_lap=True).count()
    assert race.restarts or not race.seats.exclude(restart_slots=[], out_order=None).exists()
    shown = [line.result.laps for each in classifications(race.round) if each.race == race for line in each.lines]
    assert race.restarts or 0 not in shown
    assert race.has_result or not race.spends.filter(source=Race.Source.SIMULATED).exists()


def check(club, blank):
    for round_ in club.season.rounds.all():
        check_everyone_has_one_table(club, round_)
        for race in round_.races.all():
            check_the_accidents_tell_the_end(race)
    with dry_run(blank.season):
        build_afresh(club, blank)
        assert as_read(club) == as_read(blank)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(SEEDS))
def test_the_record_is_as_if_its_surviving_facts_had_been_entered_once(db, seed):
    club, blank = (new_club(slug, table_size=4 if seed % 2 else None) for slug in ("club", "blank"))
    chance, done = Random(seed), []
    organiser = Organiser(club, chance)
    while len(done) < STEPS:
        [action] = chance.choices(list(HOW_OFTEN), list(HOW_OFTEN.values()))
        before, last = whole_record(), club.last_change
        try:
            action(organiser)
        except (RuleError, NothingToDoError):
            assert whole_record() == before
        if club.last_change != last:
            done.append(action)
            print(len(done), club.last_change.summary)  # shown on a failure
            check(club, blank)
            with transaction.atomic():
                undo(club.last_change, actor=None)
                assert whole_record() == before
                transaction.set_rollback(True)
    assert len(set(done)) > len(HOW_OFTEN) // 2
