"""The flag: the debrief, and the result's way onto the record."""

from collections import Counter

from league.errors import ConflictError
from league.models import Race
from league.models.races import MACHINES
from league.services.changes import Actor, change
from league.services.results import take_back_machine_facts
from races.live import shown
from races.live.clocks import race_transaction
from races.live.obstacles import cars_to_record
from races.live.playing import write
from races.live.selectors import seats_of
from races.models import LiveRace, LiveState, LiveStep, SimulatedRace
from races.simulation.recording import record
from races.simulation.weekends import PlayedRace, Weekend
from races.tracks.selectors import AvailableTrack
from rules.championship.terms import PointKind
from rules.engine import race as engine_race
from rules.engine.saved import dumps, loads, restore, save
from rules.errors import IllegalError, RuleError
from rules.games import engine_for
from rules.messages import Message, Plural, sentences


def finish(live: LiveRace, played: engine_race.Race) -> None:
    """Ends the race and records its result in one transaction, so that a crash can do neither without the other."""
    saved = save(played)
    stand_ins = live.steps.filter(car__in=live.seats.filter(is_person=True).values("car"))
    by_others = set(stand_ins.exclude(by=LiveStep.By.PERSON).values_list("index", flat=True))
    weighed = engine_for(saved.setup.game).debrief(saved, by_others)
    debriefs = {car: shown.debrief(each) for car, each in weighed.items()}
    raced = PlayedRace(saved.setup, played.outcome(), dumps(saved))
    with race_transaction():
        write(live, state=LiveState.FINISHED, due_at=None, saved=raced.saved, debrief=debriefs)
        if live.race:
            try:
                _record(live, live.race, raced, live.opened_by)
            except RuleError as refusal:
                write(live, trouble=refusal.message)


def record_online_result(live: LiveRace, *, actor: Actor) -> None:
    """Enters a finished race's result, spends and accidents. It replaces no result that is there."""
    if live.race is None or live.state != LiveState.FINISHED:
        raise IllegalError(
            Message("live.nothing_to_record", "Only a finished championship race has a result to record.")
        )
    saved = loads(live.saved)
    played = PlayedRace(saved.setup, restore(saved, engine_for(saved.setup.game)).outcome(), live.saved)
    with change(live.season, actor):
        _check_not_typed_too(live, live.race, played)
        _record(live, live.race, played, actor)


def _check_not_typed_too(live: LiveRace, race: Race, played: PlayedRace) -> None:
    """Once the race was over, somebody may have typed in the Driver Points that they saw it spend."""
    spenders = [each.car for each in played.outcome.cars if each.driver_points_spent]
    typed = race.spends.filter(kind=PointKind.DRIVER).exclude(source__in=MACHINES)
    if seat := live.seats.filter(car__in=spenders, driver__in=typed.values("driver")).first():
        raise ConflictError(
            Message(
                "live.point_typed_too",
                "{driver} spent a Driver Point online, and has one entered by hand too. Take that one back first.",
                driver=seat.name,
            )
        )


def is_on_record(live: LiveRace) -> bool:
    """Whether the table's result is this race's, and not that of another that was raced there."""
    return SimulatedRace.objects.filter(race=live.race, race__source=Race.Source.ONLINE, saved=live.saved).exists()


def _record(live: LiveRace, race: Race, played: PlayedRace, actor: Actor) -> None:
    seats = seats_of(live)
    with change(live.season, actor, _summary(live, race)) as log:
        race.refresh_from_db()
        if not race.has_result:
            take_back_machine_facts(log, race)  # a workbook can bring them back without their result
        cars = cars_to_record(live, race)
        weekend = Weekend(AvailableTrack(live.track, played.setup.track), cars, played.setup)
        people = {seat.car for seat in seats if seat.is_person}
        record(race, weekend, played, live.seed, actor=actor, source=Race.Source.ONLINE, people=people)
        if live.trouble:
            write(live, trouble=None)


def _summary(live: LiveRace, race: Race) -> Message:
    raced = Message("history.raced_online", "Raced {race} online.", race=race.message)
    return sentences([raced, *moves_made_for_others(live)])


def moves_made_for_others(live: LiveRace, *, with_logins: bool = False) -> list[Message]:
    """How many decisions organisers made for each driver. Only members may read who they were."""
    names = {seat.car: seat.name for seat in live.seats.all()}
    steps = live.steps.filter(by=LiveStep.By.ORGANISER).order_by("index").values_list("actor_name", "car")
    made = Counter((organiser if with_logins else "", car) for organiser, car in steps)
    return [_moves_for(names[car], count, organiser) for (organiser, car), count in made.items() if car is not None]


def _moves_for(driver: str, count: int, organiser: str) -> Message:
    if not organiser:
        return Plural(
            "live.organiser_moves_for",
            "An organiser made {count} decision for {driver}.",
            "An organiser made {count} decisions for {driver}.",
            count=count,
            driver=driver,
        )
    return Plural(
        "live.moves_for",
        "{organiser} made {count} decision for {driver}.",
        "{organiser} made {count} decisions for {driver}.",
        count=count,
        organiser=organiser,
        driver=driver,
    )
