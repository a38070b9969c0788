from dataclasses import replace

import pytest

from league.models import Accident, Driver, Race, Roll, Round, Spend
from league.services import accidents, calendar, entries, grids, roster, seasons, spends, votes
from league.services.dice import roll_pits
from league.services.results import Finish, clear_result, record_result
from league.services.undo import undo
from races.models import SimulatedRace
from races.simulation.rounds import play_round, simulate_round
from races.simulation.selectors import races_of
from races.simulation.services import simulate_now
from races.tracks.services import set_overrides
from rules.championship.facts import Opening
from rules.championship.terms import Cause, Game, OptionalRule, PointKind, Role, Session, Skill, Status
from rules.engine.saved import loads
from rules.engine.weekend import AccidentRoll
from tests.races.simulation.clubs import grid, racing_club, results, simulate_until
from tests.support.club import Club
from tests.support.messages import refused, says

pytestmark = pytest.mark.slow


@pytest.fixture
def club(db):
    return racing_club()


def setup_of(club, number):
    return loads(SimulatedRace.objects.get(race=club.race(number)).saved).setup


def entrant(club, number, name):
    return next(each for each in setup_of(club, number).entrants if each.name == name)


@pytest.mark.parametrize("game", Game)
def test_the_rest_of_a_season_is_recorded_as_simulated_with_one_history_entry_a_round(db, game):
    club = racing_club(game=game)
    simulate_now(club.season, seed=1)
    assert list(Race.objects.values_list("source", flat=True)) == ["simulated"] * 4
    assert [str(entry.summary) for entry in club.league.changes.all()[:4]] == [
        f"Simulated round {n}" for n in (4, 3, 2, 1)
    ]
    assert sorted(result.place for result in club.round(1).results.exclude(place=None))[:2] == [1, 2]
    assert not club.sheet().conflicts


def test_one_seed_gives_one_season_whether_run_at_once_or_round_by_round(club):
    twin, other = racing_club("twin"), racing_club("other")
    simulate_now(club.season, seed=7)
    simulate_now(other.season, seed=8)
    for number in range(1, 5):
        simulate_now(twin.season, number, seed=7)
    assert results(club) == results(twin) != results(other)
    rolls = [list(each.race(1).rolls.order_by("pk").values_list("team__name", "value")) for each in (club, twin)]
    assert rolls[0] == rolls[1] != []


def test_a_result_that_is_there_is_never_replaced(club):
    club.run(1, "Ada Bo")
    with refused("simulation.has_result"):
        simulate_now(club.season, 1)
    simulate_now(club.season)
    assert [row[2] for row in results(club, race__source="typed")] == ["Ada", "Bo"]


def test_a_result_typed_while_the_bots_were_racing_stands(club):
    tables = play_round(club.season, 1, 1)
    club.run(1, "Ada Bo")
    assert simulate_round(club.season, 1, 1, tables, actor=None) == []
    assert len(results(club)) == 2


def test_a_race_is_played_again_if_the_field_changed_meanwhile(club):
    tables = play_round(club.season, 1, 1)
    entries.withdraw(club.season, club["Hal"], actor=None)
    simulate_round(club.season, 1, 1, tables, actor=None)
    assert len(results(club)) == len(setup_of(club, 1).entrants) == 7


def test_rounds_run_in_order_but_a_postponed_one_holds_nothing_up(club):
    with refused("simulation.out_of_order"):
        simulate_now(club.season, 2)
    calendar.set_round_state(club.round(1), Round.State.POSTPONED, actor=None)
    calendar.set_round_state(club.round(3), Round.State.CANCELLED, actor=None)
    assert [race["round"] for race in simulate_now(club.season).result["races"]] == [2, 4, 1]


@pytest.mark.parametrize(
    ("number", "reason"),
    [(5, "simulation.not_on_calendar"), (17, "round.beyond_season"), (0, "round.numbered_from_one")],
)
def test_a_round_that_is_not_there_is_refused(club, number, reason):
    with refused(reason):
        simulate_now(club.season, number)


def test_a_closed_season_is_refused(club):
    club.run(1, "Ada")
    seasons.close_season(club.season, actor=None)
    with refused("simulation.season_closed"):
        simulate_now(club.season)


def test_a_season_with_no_calendar_runs_to_its_most_races_on_the_bundled_tracks(db):
    club = racing_club(game=Game.COCKPIT_F3, rounds=0)
    club.set(max_races=2)
    assert [race["track"] for race in simulate_now(club.season).result["races"]] == ["Lagoa Serena", "Serra do Vento"]
    assert str(simulate_now(club.season).summary) == "Every round already has a result."


def test_a_race_known_only_by_a_name_is_warned_of_too(club):
    calendar.update_round(club.round(1), name="Atlantis Grand Prix", circuit="", actor=None)
    [race] = races_of(simulate_now(club.season, 1))
    assert says(race["warning"], "simulation.track_replaced", named="Atlantis Grand Prix")


def test_an_unknown_circuit_is_replaced_with_a_warning(club):
    calendar.update_round(club.round(1), circuit="Atlantis", actor=None)
    [race] = races_of(simulate_now(club.season, 1))
    assert says(race["warning"], "simulation.track_replaced", named="Atlantis")


def test_undo_takes_back_the_whole_round(club):
    club.set(serious_on=20, career_over_on=20)
    simulate_until(club, 1, lambda outcome: outcome.accidents)
    undo(club.last_change, actor=None)
    assert [model.objects.count() for model in (Roll, Accident, SimulatedRace, Driver)] == [0, 0, 0, 8]
    assert (results(club), club.race(1).source) == ([], "")


def test_a_cleared_result_can_be_simulated_again(club):
    simulate_until(club, 1, lambda outcome: outcome.accidents and not any(a.second_roll for a in outcome.accidents))
    before, seed = results(club), club.race(1).simulated.seed
    clear_result(club.race(1), actor=None)
    simulate_now(club.season, 1, seed=seed)
    assert results(club) == before


def spent():
    return sorted(Spend.objects.values_list("kind", "driver__name", "number"))


def test_simulating_a_cleared_result_again_takes_back_the_bots_spends_and_keeps_the_organisers(club):
    entries.set_opening(club.season, club["Ada"], Opening(last_year=95), actor=None)
    entries.set_opening(club.season, club["Red"], Opening(last_year=3), actor=None)
    typed = spends.spend_point(club.race(1), club["Ada"], PointKind.DRIVER, actor=None)
    simulate_until(club, 1, lambda outcome: any(car.driver_points_spent for car in outcome.cars))
    before, old = (results(club), spent(), setup_of(club, 1)), set(Spend.objects.all())
    clear_result(club.race(1), actor=None)
    simulate_now(club.season, 1, seed=club.race(1).simulated.seed)
    assert (results(club), spent(), setup_of(club, 1)) == before
    assert (len(old), old & set(Spend.objects.all())) == (3, {typed})


def test_a_point_typed_after_the_bots_own_becomes_the_first_when_theirs_goes(club):
    entries.set_opening(club.season, club["Ada"], Opening(last_year=95), actor=None)
    club.set(driver_points_per_race=1)
    simulate_until(club, 1, lambda outcome: any(car.driver_points_spent for car in outcome.cars))
    club.set(driver_points_per_race=2)
    typed = spends.spend_point(club.race(1), club["Ada"], PointKind.DRIVER, actor=None)
    clear_result(club.race(1), actor=None)
    assert (typed.number, list(Spend.objects.values_list("pk", "number"))) == (2, [(typed.pk, 1)])


def simulate_with_accident(club, session, *rolls):
    """Bots crash too seldom in qualifying to wait for it."""
    played = play_round(club.season, 1, 1)[1]
    *ahead, last = played.outcome.cars
    cars = (*ahead, replace(last, status=Status.RETIRED, place=None, cause=Cause.BODYWORK))
    outcome = replace(played.outcome, cars=cars, accidents=(AccidentRoll(last.car, session, *rolls, first_lap=False),))
    simulate_round(club.season, 1, 1, {1: replace(played, outcome=outcome)}, actor=None)


@pytest.mark.parametrize("session", Session)
@pytest.mark.parametrize(("second_roll", "drivers"), [(20, 8), (1, 9)], ids=["injury", "career over"])
def test_the_harm_done_in_a_cleared_result_is_gone_when_it_is_simulated_again(club, session, second_roll, drivers):
    simulate_with_accident(club, session, 1, second_roll)
    assert Driver.objects.count() == drivers
    clear_result(club.race(1), actor=None)
    club.set(accidents="no")
    simulate_now(club.season, 1, seed=1)
    setup = setup_of(club, 1)
    assert (len(setup.entrants), setup.grid, setup.qualifying) == (8, None, True)
    assert (Accident.objects.count(), Driver.objects.count(), club.sheet().conflicts) == (0, 8, [])


def test_a_roll_that_the_organiser_replaced_outlives_the_cleared_result(club):
    simulate_with_accident(club, Session.RACE, 9, None)
    driver = Accident.objects.get().driver
    accidents.record_accident(club.race(1), driver, Session.RACE, actor=None, replace=True)
    clear_result(club.race(1), actor=None)
    with refused("simulation.under_way"):
        simulate_now(club.season, 1)


def test_a_simulated_result_is_not_cleared_once_the_heir_of_its_victim_has_raced(club):
    simulate_with_accident(club, Session.RACE, 1, 1)
    heir = Driver.objects.exclude(replaces=None).get()
    record_result(club.race(2), [Finish(heir, heir.entries.get().team, place=1)], actor=None)
    with refused("accident.successor_has_raced", successor=heir.name):
        clear_result(club.race(1), actor=None)
    assert (Accident.objects.count(), club.season.entries.count()) == (1, 9)


def test_a_team_with_too_many_cars_at_one_table_is_refused_before_the_race(club):
    club.set(table_size=10)
    entries.enter(club.season, roster.add_driver(club.league, "Ivy", actor=None), club["Red"], actor=None)
    with refused("simulation.unfit_field"):
        play_round(club.season, 1, 1)


def test_pit_rolls_already_made_are_kept_and_set_the_pits(club):
    roll_pits(club.race(1), actor=None)
    rolls, pits = list(Roll.objects.values()), {pit.team.name: pit.pit for pit in club.sheet(1).tables[0].pits}
    simulate_now(club.season, 1)
    assert list(Roll.objects.values()) == rolls
    assert {each.team: each.pit for each in setup_of(club, 1).entrants} == pits


def test_skills_votes_and_overrides_reach_the_race(club):
    roster.update_driver(club["Ada"], player=None, skill=Skill.ACE, actor=None)
    votes.record_show_of_hands(club.season, OptionalRule.VEHICLE_INERTIA, 5, actor=None)
    set_overrides(club.season, {"laps": "1"}, actor=None)
    simulate_now(club.season, 1)
    assert (entrant(club, 1, "Ada").skill, setup_of(club, 1).options) == (Skill.ACE, {OptionalRule.VEHICLE_INERTIA})
    assert max(row[-1] for row in results(club)) == 1


def test_bots_spend_the_points_that_they_have_and_no_more(club):
    entries.set_opening(club.season, club["Ada"], Opening(last_year=95), actor=None)
    entries.set_opening(club.season, club["Red"], Opening(last_year=3), actor=None)
    simulate_until(club, 1, lambda outcome: any(car.driver_points_spent == 2 for car in outcome.cars))
    assert sorted(Spend.objects.values_list("kind", flat=True)) == ["driver", "driver", "team"]
    assert (club.car("Ada").driver_points, club.sheet().conflicts) == (1, [])


def test_points_spent_before_the_start_are_not_spent_again(club):
    entries.set_opening(club.season, club["Ada"], Opening(last_year=95), actor=None)
    entries.set_opening(club.season, club["Red"], Opening(last_year=3), actor=None)
    spends.spend_point(club.race(1), club["Ada"], PointKind.DRIVER, actor=None)
    spends.spend_point(club.race(1), club["Bo"], PointKind.TEAM, actor=None)
    simulate_now(club.season, 1)
    ada, bo = entrant(club, 1, "Ada"), entrant(club, 1, "Bo")
    assert (ada.driver_points, ada.team_points, bo.team_points) == (1, 0, 1)
    assert Spend.objects.filter(kind="team").count() == 1


def test_an_injured_driver_misses_the_race_and_the_teams_alternate_stands_in(club):
    entries.enter(
        club.season, roster.add_driver(club.league, "Ivy", actor=None), club["Red"], role=Role.ALTERNATE, actor=None
    )
    for name in ("Ada", "Cy"):
        accidents.record_accident(club.run(1, "Bo", retired="Ada Cy"), club[name], Session.RACE, (1, 9), actor=None)
    simulate_now(club.season, 2)
    cars = {result.driver.name: result.stands_in_for for result in club.round(2).results.all()}
    assert (cars["Ivy"], len(cars), {"Ada", "Cy"} & set(cars)) == (club["Ada"], 7, set())


def test_a_bot_whose_career_ends_is_replaced_from_the_next_race(club):
    club.set(serious_on=20, career_over_on=20)
    simulate_until(club, 1, lambda outcome: len(outcome.accidents) == 1)
    lost = Accident.objects.get().driver
    simulate_now(club.season, 2)
    heir = club.round(2).results.get(driver__replaces=lost)
    assert (heir.driver.name, heir.team) == (f"{lost} Jr", club.round(1).results.get(driver=lost).team)
    assert not club.round(2).results.filter(driver=lost).exists()


def test_a_race_begun_at_the_table_is_not_taken_over(club):
    accidents.record_accident(club.race(1), club["Ada"], Session.RACE, (5, None), actor=None)
    with refused("simulation.round_refused"):
        simulate_now(club.season, 1)


def test_extras_that_are_switched_off_play_no_part(club):
    club.set(pit_order="no", driver_points="no", team_points="no", accidents="no")
    entries.set_opening(club.season, club["Ada"], Opening(last_year=95), actor=None)
    simulate_now(club.season, seed=3)
    assert [model.objects.count() for model in (Roll, Spend, Accident)] == [0, 0, 0]
    assert setup_of(club, 1).accidents is None


def test_a_grid_set_at_the_table_is_kept(club):
    order = ["Hal", "Gus", "Flo", "Ed", "Di", "Cy", "Bo", "Ada"]
    grids.set_grid(club.race(1), {club[name]: slot for slot, name in enumerate(order, 1)}, actor=None)
    simulate_now(club.season, 1)
    setup = setup_of(club, 1)
    assert grid(club, 1) == [setup.entrants[car].name for car in setup.grid] == order


@pytest.mark.parametrize("game", Game)
def test_the_grid_can_be_the_standings_reversed(db, game):
    club = racing_club(game=game)
    club.set(grid="standings_reversed")
    club.run(1, "Ada Bo Cy Di Ed Flo")
    simulate_now(club.season, 2)
    assert grid(club, 2)[-6:] == ["Flo", "Ed", "Di", "Cy", "Bo", "Ada"]


@pytest.mark.parametrize("game", [Game.FORMULE_DE, Game.COCKPIT_F1])
@pytest.mark.parametrize("method", ["time_trial", "dice"])
def test_the_last_podium_can_start_at_the_back(db, game, method):
    club = racing_club(game=game)
    club.set(grid=method, back_of_grid="podium", accidents="no")
    club.run(1, "Ada Bo Cy Di")
    simulate_now(club.season, 2)
    assert grid(club, 2)[-3:] == ["Cy", "Bo", "Ada"]
    assert setup_of(club, 2).qualifying == (method == "time_trial")


def test_a_large_field_is_refused_until_it_is_seated_at_several_tables(db):
    field = {f"Team {team}": [f"First {team}", f"Second {team}"] for team in range(7)}
    club = racing_club(game=Game.COCKPIT_F1, field=field, rounds=2)
    with refused("simulation.too_many_cars"):
        simulate_now(club.season)
    club.set(table_size=6)
    simulate_now(club.season, seed=1)
    assert [race.results.count() for race in club.round(2).races.order_by("table")] == [5, 5, 4]
    winners = {result.driver for result in club.round(1).results.filter(place=1)}
    assert winners <= {result.driver for result in club.race(2).results.all()}


def test_one_team_point_is_not_given_at_two_tables(club):
    club.set(table_size=2, seating="draw")
    for team in ("Red", "Blue", "Green", "Gold"):
        entries.set_opening(club.season, club[team], Opening(last_year=3), actor=None)
    simulate_now(club.season, 1, seed=1)
    assert (Spend.objects.count(), club.sheet().conflicts) == (4, [])


def test_an_empty_field_is_refused(db):
    with refused("simulation.nobody"):
        simulate_now(Club(field={}).season)


def test_an_heirs_seat_in_the_next_season_goes_back_to_the_driver_with_a_cleared_result(club):
    simulate_with_accident(club, Session.RACE, 1, 1)
    race, victim = club.race(1), Accident.objects.get().driver
    club.next_season("2027")
    clear_result(race, actor=None)
    assert (Driver.objects.count(), club.season.entries.filter(driver=victim).count()) == (8, 1)


def test_a_finished_jobs_page_links_only_to_replays_that_still_stand(club):
    job = simulate_now(club.season, 1, seed=1)
    assert races_of(job)[0]["replay"] == club.race(1).simulated.get_absolute_url()
    undo(club.last_change, actor=None)
    assert not races_of(job)[0]["replay"]
    simulate_now(club.season, 1, seed=2)
    assert not races_of(job)[0]["replay"]
