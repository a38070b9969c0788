"""What a person is shown agrees with what the rules then do."""

from random import Random
from statistics import mean

import pytest

from rules.championship.accidents import AccidentRules
from rules.championship.terms import Game, OptionalRule, Skill
from rules.engine.live import Risk
from rules.engine.race import Decision, Roll, SavedRace
from rules.engine.sample import sample_field, seeded_race
from rules.engine.saved import save
from rules.engine.weekend import Setup
from rules.formule_de.car_views import car_view
from rules.formule_de.engine import ENGINE
from rules.formule_de.prompts import prompt_for
from rules.games import engine_for
from tests.rules.formule_de.rig import TRACK, Rig
from tests.support.messages import says


def watched(game, **changes):
    engine = engine_for(game)
    extras = {"options": frozenset(OptionalRule), "accidents": AccidentRules()} if game is Game.FORMULE_DE else {}
    track = TRACK if game is Game.FORMULE_DE else next(iter(engine.tracks().values()))
    setup = Setup(game, track, sample_field(4, points=1), overrides=engine.with_laps({}, 2), **extras | changes)
    return engine.watch(SavedRace(engine.rules_version, setup, ()))


@pytest.mark.parametrize("game", Game)
@pytest.mark.parametrize("seed", range(3))
def test_the_options_are_the_legal_answers_and_only_those_marked_end_a_race(game, seed):
    view, rng = watched(game, qualifying=seed == 0), Random(seed)
    race = view.race
    while (asked := race.pending) and len(race.history) < 700:
        if isinstance(asked, Roll):
            view.play(rng.randint(1, asked.sides))
            continue
        prompt = view.prompt()
        answers = [option.answer for option in prompt.options]
        if prompt.design:
            assert not any(map(race.refusal, answers))
        else:
            assert sorted(answers, key=str) == sorted(race.choices(), key=str)
        option = rng.choice(prompt.options if rng.random() < 0.15 else prompt.options[:2])
        assert "{" not in f"{prompt.title} {prompt.hint} {option.label} {option.detail} {option.mark}"
        assert "pit" not in answers[2:]
        for each in prompt.options:
            hazard = says(each.detail, "prompt.contact") or says(each.detail, "prompt.crosses_debris")
            assert says(each.mark, "prompt.hazard_mark") == hazard
        was_out = asked.car in view.scene().standing
        happening = view.play(option.answer)
        scene = view.scene()
        went_out = not was_out and says(scene.standing.get(asked.car), "live.out")
        if went_out and not says(happening.commentary, "cockpit.out.idle"):
            assert option.risk is Risk.OUT
        if (
            option.at
            and option.risk is Risk.FREE
            and asked.kind == "move"
            and option.answer != "pit"
            and happening.paths
        ):
            assert happening.paths[asked.car][-1] == option.at


@pytest.mark.parametrize("game", Game)
def test_a_race_watched_from_part_way_looks_the_same(game):
    view, rng = watched(game, qualifying=False), Random(1)
    while len(view.race.history) < 80 or not isinstance(view.race.pending, Decision):
        asked = view.race.pending
        view.play(rng.randint(1, asked.sides) if isinstance(asked, Roll) else view.prompt().options[0].answer)
    again = engine_for(game).watch(save(view.race))
    assert (again.scene(), again.prompt()) == (view.scene(), view.prompt())


def test_a_roll_that_moves_a_car_says_whose_it_is_and_how_far():
    view, rng = watched(Game.FORMULE_DE, qualifying=False), Random(1)
    while not (isinstance(asked := view.race.pending, Decision) and asked.kind == "gear"):
        view.play(rng.randint(1, asked.sides) if isinstance(asked, Roll) else view.prompt().options[0].answer)
    view.play(2)
    rolled = view.play(20)
    assert rolled.die == 20
    assert says(rolled.caption, "live.rolled", count=4, driver=view.race.setup.entrants[asked.car].name)


def test_a_time_trial_shows_its_score_so_far():
    view = watched(Game.FORMULE_DE, qualifying=True)
    for score in (1, 2, 3):
        while not (isinstance(asked := view.race.pending, Decision) and asked.kind == "gear"):
            view.play(10 if isinstance(asked, Roll) else view.prompt().options[0].answer)
        assert says(view.prompt().hint, "prompt.trial_score", score=score)
        view.play(1)


def test_a_flying_lap_shows_its_count_as_it_goes_and_at_its_end():
    view = watched(Game.COCKPIT_F1, qualifying=True)
    bots, lap, hints = engine_for(Game.COCKPIT_F1).bots(view.race, 1), view.race.session, []
    while view.race.session is lap:
        hints.append(view.prompt().hint)
        happening = view.play(bots[0](view.race.pending))
    assert says(hints[1], "prompt.run_up")
    assert says(hints[-1], "prompt.moves_counted")
    assert says(happening.commentary, "live.flying_lap", count=lap.moves_counted)


@pytest.mark.parametrize("game", Game)
def test_qualifying_lists_the_laps_so_far_best_first_until_the_grid_is_set(game):
    view, rng = watched(game, qualifying=True), Random(2)
    race, timed = view.race, set()
    bots = engine_for(game).bots(race, 1)
    while not (scene := view.scene()).laps:
        times = [scene.lap_times[car.car] for car in scene.cars[: len(scene.lap_times)]]
        scores = [min(time.params.values(), default=1000) for time in times]  # a void lap has no figure
        assert scores == sorted(scores)
        timed.add(len(times))
        asked = race.pending
        view.play(rng.randint(1, asked.sides) if isinstance(asked, Roll) else bots[asked.car](asked))
    assert timed >= {0, 1, 2, 3}
    assert scene.lap_times == {}


def test_pointing_a_car_offers_the_way_on_first_and_says_what_is_wrong_with_the_others():
    view = watched(Game.COCKPIT_F3, qualifying=True)
    while view.race.pending.kind != "point":
        options = view.prompt().options
        view.play(next((each for each in options if says(each.detail, "prompt.gravel")), options[0]).answer)
    options = view.prompt().options
    assert (options[0].risk, options[-1].risk) == (Risk.FREE, Risk.COSTLY)
    assert all(bool(each.detail) == (each.risk is Risk.COSTLY) for each in options)
    assert any(says(each.detail, "prompt.gravel") for each in options)


def test_a_gear_that_no_roll_and_no_braking_can_survive_is_marked_as_the_end():
    risks = {}
    for brakes in (0, 12):
        rig = Rig()
        rig.put(29, gear=5, tires=1, brakes=brakes)  # the corner is rows 30 to 33
        rig.turn()
        fifth = next(option for option in prompt_for(rig.race).options if option.answer == 5)
        assert says(fifth.detail, "prompt.crash_odds", percent=100)
        risks[brakes] = fifth.risk
    assert risks == {0: Risk.OUT, 12: Risk.COSTLY}


def test_a_gear_shows_its_range_the_stops_owed_and_the_odds_of_overshooting():
    rig = Rig()
    rig.put(23, gear=4)  # the corner is rows 30 to 33
    rig.turn()
    prompt = prompt_for(rig.race)
    third, fourth, fifth = prompt.options[:3]
    assert says(prompt.hint, "prompt.next_corner", count=1)
    assert says(prompt.hint, "prompt.corner_ahead", count=7)
    assert says(fourth.detail, "prompt.range", least=7, most=12)
    assert (third.risk, says(third.detail, "prompt.overshoot_odds")) == (Risk.FREE, False)
    assert says(fourth.detail, "prompt.overshoot_odds", percent=15)  # 18 to 20 move 12; 11 fits the middle lane
    assert says(fifth.detail, "prompt.overshoot_odds", percent=90)


def test_the_way_to_the_pits_is_pointed_out_while_they_are_open():
    view, rng, laps = watched(Game.FORMULE_DE, qualifying=False), Random(1), set()
    race, bots = view.race, ENGINE.bots(view.race, 1)
    while asked := race.pending:
        if isinstance(asked, Decision) and asked.kind == "gear":
            car = race.board.cars[asked.car]
            if says(view.prompt().hint, "prompt.pits_ahead"):
                assert says(view.prompt().hint, "prompt.pits_ahead", count=min(car.spot.to_pits))
                laps.add(car.lap)
        view.play(rng.randint(1, asked.sides) if isinstance(asked, Roll) else bots[asked.car](asked))
    assert laps == {1}


def test_a_car_in_the_pit_lane_is_told_how_far_its_pit_is():
    view, rng = watched(Game.FORMULE_DE, qualifying=False), Random(1)
    race, bots = view.race, ENGINE.bots(view.race, 1)
    while not (isinstance(asked := race.pending, Decision) and asked.kind == "gear"):
        view.play(rng.randint(1, asked.sides) if isinstance(asked, Roll) else bots[asked.car](asked))
    car, lane = race.board.cars[asked.car], race.board.course.pit_lane
    door = next(place for place, spot in enumerate(lane) if spot.space is car.bay.space.behind)
    car.spot, car.pitting = lane[door - 1], True
    assert says(view.prompt().hint, "prompt.own_pit_ahead", count=1)


def test_a_space_shows_its_cost_in_brakes_and_tires():
    rig = Rig()
    rig.put(23, gear=4)
    rig.turn(4, 20)
    options = {option.answer: option for option in prompt_for(rig.race).options}
    assert says(options[rig.to(35, 12)].detail, "prompt.tires", count=2)
    assert says(options[rig.to(33, 10)].detail, "prompt.brakes", count=2)
    assert says(options[rig.to(33, 10)].detail, "prompt.stop_made")
    assert not says(options[rig.to(33, 10)].detail, "prompt.stops_left")


def test_a_cars_panel_shows_the_driver_points_left_to_whoever_brought_any():
    def shown(car):
        panel = car_view(rig.board, car, []).panel
        return {label.id: value for label, value in panel.items()}.get("formule_de.panel.driver_points")

    rig = Rig(cars=3)
    for car, points in zip(rig.cars, [(2, 0), (0, 1), (0, 0)], strict=True):
        car.driver_points, car.driver_points_spent = points
    assert [shown(car) for car in rig.cars] == [2, 0, None]


def test_a_first_stop_says_how_many_the_corner_still_needs():
    view, rng, told = watched(Game.FORMULE_DE, qualifying=False), Random(1), 0
    race, bots = view.race, ENGINE.bots(view.race, 1)
    while (asked := race.pending) and not told:
        if isinstance(asked, Roll):
            view.play(rng.randint(1, asked.sides))
            continue
        answer = bots[asked.car](asked)
        detail = next((each.detail for each in view.prompt().options if each.answer == answer), None)
        view.play(answer)
        if told := says(detail, "prompt.stops_left"):
            assert says(detail, "prompt.stops_left", count=race.board.cars[asked.car].spot.owed)
    assert told


@pytest.mark.slow
def test_the_debrief_finds_the_dice_even_and_a_rookie_wasteful():
    setup = Setup(Game.FORMULE_DE, TRACK, sample_field(2, (Skill.ACE, Skill.ROOKIE)), qualifying=False)
    debriefs = [ENGINE.debrief(save(seeded_race(ENGINE, setup, seed)), ()) for seed in range(20)]
    assert abs(mean(each[0].by_dice for each in debriefs)) < 1
    assert mean(each[1].by_decisions for each in debriefs) > 2 * mean(each[0].by_decisions for each in debriefs)
    for costliest in (each[1].costliest for each in debriefs):
        losses = [choice.moves_lost for choice in costliest]
        assert (len(losses) <= 3, losses) == (True, sorted(losses, reverse=True))


@pytest.mark.slow
def test_the_debrief_does_not_blame_the_dice_for_a_crash_that_was_certain():
    setup = Setup(Game.FORMULE_DE, TRACK, sample_field(1, (Skill.ACE,)), qualifying=False, overrides={"laps": "1"})
    certain = 0
    for seed in range(10):
        view, dice, before = ENGINE.watch(SavedRace(ENGINE.rules_version, setup, ())), Random(seed), None
        race = view.race
        (bot,) = ENGINE.bots(race, seed)
        while (asked := race.pending) is not None:
            if isinstance(asked, Roll):
                race.play(dice.randint(1, asked.sides))
            elif asked.kind == "gear":
                race.play(max(option.answer for option in view.prompt().options))
                before = save(race)
            else:
                race.play(bot(asked))
        slowest = ENGINE.watch(before)
        while isinstance(slowest.race.pending, Roll):
            slowest.play(1)
        if slowest.race.pending and all(option.risk is Risk.OUT for option in slowest.prompt().options):
            certain += 1
            assert ENGINE.debrief(save(race), ())[0].by_dice == ENGINE.debrief(before, ())[0].by_dice
    assert certain
