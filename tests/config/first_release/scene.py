"""A club's year, as the first release stored it. It runs in that release only, on an empty PITWALL_HOME:

./pitwall shell -c "$(cat scene.py)"
./pitwall backup backup.zip
gzip -9 < $PITWALL_HOME/pitwall.sqlite3 > database.sqlite3.gz
./pitwall shell --no-imports -c "$(cat walk_back.py)" | gzip -9 > tables.json.gz
"""

from itertools import count
from random import Random

from django.contrib.auth.models import User

from league.management.base import prepare_database
from league.models import Access, Driver
from league.services import calendar, dice, entries, grids, leagues, line_ups, race_control, results, roster, seasons
from league.services.results import Finish
from league.services.spends import spend_point
from league.services.undo import undo
from races.simulation.rounds import rehearse_round, simulate_round
from rules.championship.facts import Opening
from rules.championship.terms import Cause, PointKind, Session, Status

prepare_database()
league = leagues.create_league("club", "The Club", actor=None)
leagues.set_role(league, User.objects.create_user("owner"), Access.OWNER, actor=None)
season = seasons.create_season(league, "2030", actor=None)
for name, drivers in {"Red": "Ada Bo", "Blue": "Cy Di", "Green": "Ed Flo", "Gold": "Gus Hal"}.items():
    team = roster.add_team(league, name, actor=None)
    entries.set_opening(season, team, Opening(last_year=3), actor=None)
    for each in drivers.split():
        entry = entries.enter(season, roster.add_driver(league, each, actor=None), team, actor=None)
        entries.set_opening(season, entry.driver, Opening(last_year=65), actor=None)
rounds = [calendar.add_round(season, actor=None) for _ in range(5)]


def driver(name):
    return Driver.objects.get(name=name)


def cars(running, out=""):
    def car(name, **ending):
        return Finish(driver(name), driver(name).entries.get().team, **ending)

    placed = [car(name, place=place) for place, name in enumerate(running.split(), 1)]
    return placed + [car(name, status=Status.RETIRED, cause=Cause.BODYWORK, laps=0) for name in out.split()]


def crash(race, name, *rolls, **options):
    race_control.roll_accident(race, driver(name), Session.RACE, rolls, actor=None, **options)


def simulate_with_an_accident(number):
    for seed in count():
        played = rehearse_round(season, number, seed)
        if played[1].outcome.accidents and any(car.driver_points_spent for car in played[1].outcome.cars):
            simulate_round(season, number, seed, played, actor=None)
            break


# Round 1, at two tables: one race restarts twice, and the end of a career stops the other.
first, second = rounds[0].races.get(), calendar.table_of(rounds[0], 2, actor=None)
for name in ("Bo", "Di", "Flo", "Hal"):
    line_ups.move_to_table(second, driver(name), actor=None)
dice.roll_pits(first, actor=None, dice=Random(1))
grids.roll_grid(first, actor=None, dice=Random(2))
spend_point(first, driver("Cy"), PointKind.DRIVER, actor=None)
spend_point(second, driver("Bo"), PointKind.TEAM, actor=None)
crash(first, "Ada", 1, 9, first_lap=True)
race_control.restart(first, cars("Gus Cy Ed", "Ada"), actor=None)
undo(undo(league.changes.first(), actor=None), actor=None)
crash(first, "Ed", 1, 9, first_lap=True)
race_control.restart(first, cars("Cy Gus", "Ada Ed"), actor=None)
race_control.save_result(first, cars("Gus Cy", "Ada Ed"), actor=None, version="")
crash(second, "Hal", 1, 1)
race_control.save_result(second, cars("Flo Bo Di", "Hal"), actor=None, version="")
entries.name_successor(season, driver("Hal"), "Ivy", actor=None)

# Round 2 is said to have been stopped, with no roll to show it.
race_control.save_result(rounds[1].races.get(), cars("Ivy Bo Cy"), actor=None, version="", stopped=True)

# Round 3 is simulated, and one of its rolls is replaced. Round 4 is simulated, and cleared.
simulate_with_an_accident(3)
made = rounds[2].races.get().accidents.first()
race_control.roll_accident(made.race, made.driver, Session(made.session), (17, None), actor=None, replace=True)
simulate_with_an_accident(4)
results.clear_result(rounds[3].races.get(), actor=None)

# Round 5 is under way, from a new grid.
last = rounds[4].races.get()
crash(last, "Di", 1, 9, first_lap=True)
race_control.restart(last, cars("Ivy Gus Flo Ed Cy Bo Ada", "Di"), actor=None)
