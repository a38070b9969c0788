"""What an organiser does before the cars move, with the seed's dice: stand-ins, tables, pits and the grid."""

from collections import Counter
from functools import partial

from league.models import Race, Round, Season, Team
from league.selectors.sheets import Sheet, TableSheet, race_sheet
from league.services.calendar import add_round
from league.services.changes import Actor, change
from league.services.checks import car_faults
from league.services.dice import roll_pits
from league.services.grids import roll_grid
from league.services.line_ups import stand_in
from league.services.results import take_back_machine_facts
from league.services.seating import seat_round
from races.models.live import OPEN_STATES, LiveRace
from races.simulation.weekends import Weekend, dice_for, entrants, settled_grid, setup_for, with_points
from races.tracks.selectors import track_for
from rules.championship.facts import Car
from rules.championship.grids import sent_to_back
from rules.championship.house_rules import GridMethod
from rules.championship.league_state import BanReason
from rules.championship.terms import Game, Role, Session, Status
from rules.engine.saved import loads
from rules.errors import IllegalError
from rules.games import engine_for
from rules.messages import Message, SettingName


def prepare_round(
    season: Season, number: int, seed: int | None, *, actor: Actor, table: int | None = None
) -> dict[Race, Weekend]:
    """A weekend for each table that is still to run, or for that one. Whatever is settled already stays as it is.

    With no seed the round is to be raced online, and its dice are the system's own.
    """
    with change(season, actor, simulation_summary(number)) as log:
        round_ = season.rounds.filter(number=number).first() or add_round(season, number, actor=actor, planned=False)
        if round_.state == Round.State.CANCELLED or not round_.races.filter(source="").exists():
            return {}
        sheet = race_sheet(season, number)
        steps = partial(_check_not_begun, table=table), _find_stand_ins, _seat, partial(_roll, only=table)
        for step in steps:
            written = len(log.rows)
            step(round_, sheet, seed, actor)
            if len(log.rows) > written:
                sheet = race_sheet(season, number)
        offered = _offered_online(round_, sheet)
        return {race: _weekend(race, sheet, offered) for race in _to_run(round_, table)}


def simulation_summary(number: int) -> Message:
    return Message("history.round_simulated", "Simulated round {round}", round=number)


def _to_run(round_: Round, table: int | None) -> list[Race]:
    races = round_.races.filter(source="").exclude(live_races__state__in=OPEN_STATES).order_by("table")
    return [race for race in races if table in (None, race.table)]


def _check_not_begun(round_: Round, sheet: Sheet, seed: int | None, actor: Actor, table: int | None) -> None:
    """Bots take over no race in which people have crashed. An undo or an old record may have left their own rolls."""
    with change(round_.season, actor) as log:
        for race in _to_run(round_, table):
            take_back_machine_facts(log, race)
            if accident := race.accidents.filter(session=Session.RACE).first():
                raise IllegalError(
                    Message(
                        "simulation.under_way",
                        "{driver} has an accident roll from the race. Enter the result, or remove the roll.",
                        driver=accident.driver.name,
                    )
                )


def _find_stand_ins(round_: Round, sheet: Sheet, seed: int | None, actor: Actor) -> None:
    """An injured driver's car goes to one of the team's alternates, if one is free."""
    injured = [car for car in sheet.everyone if car.ban and car.ban.reason is BanReason.INJURED and car.team]
    if not injured or round_.seats.exists() or round_.results.exists():
        return
    roles = {entry.driver: entry.role for entry in sheet.record.facts.entries}
    away = set(round_.attendances.filter(coming=False).values_list("driver", flat=True))
    free = [car for car in sheet.reserves if roles[car.driver.pk] == Role.ALTERNATE and car.driver.pk not in away]
    for car in (each for each in injured if each in sheet.tables[0].drivers):
        if alternate := next((each for each in free if each.team == car.team), None):
            free.remove(alternate)
            stand_in(round_, car.driver, alternate.driver, actor=actor)


def _seat(round_: Round, sheet: Sheet, seed: int | None, actor: Actor) -> None:
    if sheet.needs_seating:
        seat_round(round_, actor=actor, draw=dice_for(seed, round_.number, "seating"))


def _roll(round_: Round, sheet: Sheet, seed: int | None, actor: Actor, only: int | None) -> None:
    source = Race.Source.ONLINE if seed is None else Race.Source.SIMULATED
    for race in _to_run(round_, only):
        table = sheet.table(race.table)
        _check_field(race, table)
        if any(pit.must_roll for pit in table.pits):
            roll_pits(race, actor=actor, dice=dice_for(seed, round_.number, race.table, "pits"), source=source)
        settled = all(car.grid for car in table.drivers if car.may_start)
        if not (settled or _engine_sets_grid(race)):
            roll_grid(race, actor=actor, dice=dice_for(seed, round_.number, race.table, "grid"), source=source)


def _check_field(race: Race, table: TableSheet) -> None:
    season, starters = race.round.season, table.starters
    game, cars = Game(season.game), len(starters)
    if not cars:
        raise IllegalError(Message("simulation.nobody", "Nobody is there to start {race}.", race=race.message))
    if cars > (most := engine_for(game).max_cars):
        raise IllegalError(
            Message(
                "simulation.too_many_cars",
                "{game} has room for {most} cars, and {cars} are due to start. "
                "Set {setting} to {most} or less, to race at several tables.",
                game=game.message,
                most=most,
                cars=cars,
                setting=SettingName("table_size"),
            )
        )
    # Whatever would make the result unfit to record is refused before the bots race.
    field = [Car(car.driver.pk, car.team.pk if car.team else None, Status.RETIRED) for car in starters]
    if faults := car_faults(field, season):
        raise IllegalError(
            Message(
                "simulation.unfit_field",
                "{fault} Leave a driver out of the line-up, or lower {setting}.",
                fault=faults[0].message,
                setting=SettingName("table_size"),
            )
        )


def _engine_sets_grid(race: Race) -> bool:
    """Whether the engine makes the grid.

    It can run time trials or roll dice, but not take over a grid that was begun at the table.
    """
    begun = race.seats.exclude(grid=None, qualifying={}), race.rolls.exclude(driver=None), race.accidents.all()
    return race.round.season.rules.grid is not GridMethod.STANDINGS_REVERSED and not any(begun)


def _offered_online(round_: Round, sheet: Sheet) -> Counter[Team | None]:
    """The Team Points that the round's open online races may yet spend."""
    given = {car.driver.pk: car.team_points_given for car in sheet.everyone}
    offered: Counter[Team | None] = Counter()
    for live in LiveRace.objects.filter(race__round=round_, state__in=OPEN_STATES):
        for seat, entrant in zip(live.seats.select_related("team"), loads(live.saved).setup.entrants, strict=True):
            offered[seat.team] += max(0, entrant.team_points - given.get(seat.driver_id or 0, 0))
    return offered


def _weekend(race: Race, sheet: Sheet, offered: Counter[Team | None]) -> Weekend:
    table, track = sheet.table(race.table), track_for(race.round)
    cars = table.starters
    field = with_points(
        entrants(cars, [each.team for each in table.teams], sent_to_back(sheet.record.facts, sheet.number)),
        sheet,
        cars,
        offered,
    )
    return Weekend(track, cars, setup_for(sheet, track, field, settled_grid(cars)))
