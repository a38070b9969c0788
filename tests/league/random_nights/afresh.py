"""A season entered once and cleanly from the facts that survive in another, and all that a reader sees of each."""

from dataclasses import replace

from league.models import Accident, Attendance, Driver, Entry, Race, Roll, Seat, Spend
from league.selectors.accidents import new_grid
from league.selectors.balances import balances
from league.selectors.conflicts import conflicts
from league.selectors.results import classifications
from league.services import rows
from league.services.changes import change
from league.services.results import finishes_of, record_result
from league.services.roster import add_named
from rules.messages import Message


def build_afresh(club, blank):
    """Fills `blank`, which has the club's first field. A successor or a new grid survives only with its accident."""
    with change(blank.season, None, Message("test.afresh", "Built afresh")) as log:
        twins = {each: blank[each.name] for each in (*club.league.teams.all(), *club.league.drivers.all())} | {
            None: None
        }

        def copy(fact, **values):
            model = type(fact)
            links = ("driver", "team", "stands_in_for")
            twinned = {name: twins[getattr(fact, name)] for name in links if hasattr(fact, name)} | values
            kept = {
                name: getattr(fact, name) for name, field in rows.columns(model).items() if field.name not in twinned
            }
            return log.create(model(**kept | twinned))

        for driver in club.league.drivers.order_by("pk"):
            survives = driver.replaces is None or driver.replaces.accidents.filter(harm="career_over").exists()
            if twins[driver] is None and survives:
                new = Driver(league=blank.league, name=driver.name, replaces=twins[driver.replaces])
                [twins[driver]] = add_named([new], actor=None)
                for entry in Entry.objects.filter(driver=driver):
                    copy(entry, season=blank.season)
        # Last round first: what was raced before an earlier round was corrected stands, and is listed as a conflict.
        for round_ in club.season.rounds.order_by("-number"):
            _copy_round(round_, blank, twins, copy)


def _copy_round(round_, blank, twins, copy):
    races = {race: blank.race(round_.number, race.table) for race in round_.races.order_by("table")}
    twin = blank.round(round_.number)
    for answer in Attendance.objects.filter(round=round_):
        copy(answer, round=twin)
    for seat in Seat.objects.filter(round=round_).order_by("pk"):
        restarted = _serious(seat.race).filter(first_lap=True).exists()
        no_restart = {} if restarted else {"restart_slots": [], "out_order": None, "cause": ""}
        copy(seat, round=twin, race=races[seat.race], **no_restart)
    for model, wanted in ((Roll, {}), (Spend, {}), (Accident, {"session": "race"})):
        for fact in model.objects.filter(race__round=round_, **wanted).order_by("pk"):
            copy(fact, race=races[fact.race])
    for race in (each for each in races if each.has_result):
        links = ("driver", "team", "stands_in_for", "own_team")
        cars = [replace(car, **{name: twins[getattr(car, name)] for name in links}) for car in finishes_of(race)]
        record_result(
            races[race], cars, actor=None, source=Race.Source.IMPORTED if _was_overruled(race) else Race.Source.TYPED
        )
    for fact in Accident.objects.filter(race__round=round_, session="qualifying").order_by("pk"):
        copy(fact, race=races[fact.race])


def _serious(race):
    return race.accidents.filter(session="race").exclude(harm="unhurt")


def _was_overruled(race):
    """A successor who raced before the accident's round came is a conflict, which only a file may bring."""
    return race.results.exclude(driver__replaces=None).exists()


def as_read(club):
    """By name, everything that the pages show of the season."""
    rounds = {each.number: _round_as_read(club, each) for each in club.season.rounds.all()}
    return rounds | {
        "drivers": sorted(club.league.drivers.values_list("name", flat=True)),
        "points": club.points(),
        "balances": {each.holder.name: each.account.unused for each in balances(club.season)},
        "conflicts": sorted(str(each.text) for each in conflicts(club.league)),
    }


def _round_as_read(club, round_):
    sheet = club.sheet(round_.number)
    return {
        each.race.table: {
            "ending": (each.race.state, each.race.stopped, each.race.restarts),
            "new grid": [(slot, driver.name) for slot, driver in new_grid(each.race)],
            "line-up": sorted(
                (car.driver.name, str(car.team), str(car.reason)) for car in sheet.table(each.race.table).starters
            ),
            "result": {line.result.driver.name: (line.score.place, line.score.points) for line in each.lines},
            "spends": sorted((spend.driver.name, spend.kind, spend.number) for spend in each.spends),
            "accidents": sorted((made.driver.name, made.session, made.harm) for made in each.accidents),
        }
        for each in classifications(round_)
    }
