"""What every game promises, checked through the shared interface alone."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.championship.accidents import AccidentRules
from rules.championship.terms import Game, OptionalRule, Skill, Status
from rules.engine.race import Decision, Roll, step_from_json
from rules.engine.sample import sample_field, seeded_race
from rules.engine.saved import dumps, loads, restore, save
from rules.engine.weekend import Setup
from rules.errors import IllegalError, MalformedError, RuleError
from rules.games import engine_for
from tests.support.messages import refused, says

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("game", Game)]

NONSENSE = [-1, 10**6, "", "nonsense", (), (-1,), (99, 99, 99), ("a", "b"), ((1,), (2,), (3,)), (1,) * 20]
MALFORMED = [None, True, 1.0, {}, [1], b"x", (((((1,),),),),)]


def setup(game, cars=None, **changes):
    engine = engine_for(game)
    entrants = sample_field(engine.max_cars if cars is None else cars, list(Skill))
    extras = {"options": frozenset(OptionalRule), "accidents": AccidentRules()} if game is Game.FORMULE_DE else {}
    return Setup(game, next(iter(engine.tracks().values())), **{"entrants": entrants} | extras | changes)


def raced(race_setup, seed=1):
    return seeded_race(engine_for(race_setup.game), race_setup, seed)


def test_one_seed_gives_one_race(game):
    assert raced(setup(game), 1).history == raced(setup(game), 1).history != raced(setup(game), 2).history


@pytest.mark.parametrize("cars", [1, 2, None])
@pytest.mark.parametrize("qualifying", [True, False])
def test_the_outcome_classifies_each_car_once_with_finishers_first(game, cars, qualifying):
    race = raced(setup(game, cars, qualifying=qualifying))
    classified = race.outcome().cars
    finishers = [car for car in classified if car.status is Status.FINISHED]
    retired = [car for car in classified if car.status is Status.RETIRED]
    assert sorted(car.car for car in classified) == list(range(len(race.setup.entrants)))
    assert [car.place for car in classified if car.place] == [car.place for car in classified[: len(finishers)]]
    for numbers in (
        [c.place for c in finishers],
        [c.out_order for c in retired],
        [c.grid for c in classified if c.grid],
    ):
        assert sorted(numbers) == list(range(1, len(numbers) + 1))
    assert all(car.cause for car in retired)


def test_a_given_grid_is_kept(game):
    cars = raced(setup(game, 3, grid=(2, 0, 1))).outcome().cars
    assert {car.car: car.grid for car in cars} == {2: 1, 0: 2, 1: 3}


@pytest.mark.parametrize("qualifying", [True, False])
def test_cars_sent_back_start_at_the_back(game, qualifying):
    plain = setup(game, 4, qualifying=qualifying, accidents=None)
    entrants = tuple(replace(each, sent_back=back) for each, back in zip(plain.entrants, (0, 1, 2, 0), strict=True))
    grid = {car.car: car.grid for car in raced(replace(plain, entrants=entrants)).outcome().cars}
    assert (grid[1], grid[2]) == (3, 4)


def test_bots_make_only_legal_choices_and_nonsense_is_refused_without_harm(game):
    original = raced(setup(game, 3))
    race = engine_for(game).new_race(original.setup)
    for step in original.history:
        if isinstance(race.pending, Decision):
            assert step in race.choices()
        for nonsense in NONSENSE:
            with pytest.raises((IllegalError, MalformedError)):
                race.play(nonsense)
        race.play(step)
    assert (race.history, race.outcome()) == (original.history, original.outcome())
    with refused("race.over", IllegalError):
        race.play(1)


@pytest.mark.parametrize("seed", range(3))
def test_any_listed_choice_is_legal_and_a_race_of_random_choices_ends(game, seed):
    laps = {} if game is Game.FORMULE_DE else {"race.laps": "1"}
    race, rng = engine_for(game).new_race(setup(game, overrides=laps)), Random(seed)
    while (pending := race.pending) is not None:
        race.play(rng.choice(race.choices()) if isinstance(pending, Decision) else rng.randint(1, pending.sides))
    assert len(race.outcome().cars) == len(race.setup.entrants)
    assert engine_for(game).replay(save(race)).frames


def test_a_saved_race_plays_again_identically(game):
    engine, race = engine_for(game), raced(setup(game))
    text = dumps(save(race))
    again = restore(loads(text), engine)
    assert (again.outcome(), dumps(save(again))) == (race.outcome(), text)


def test_a_replay_shows_every_car_on_the_map_and_ends_in_the_finishing_order(game):
    race = raced(setup(game))
    replay, cars = engine_for(game).replay(save(race)), list(range(len(race.setup.entrants)))
    finishers = tuple(car.car for car in race.outcome().cars if car.place)
    assert sorted(view.car for view in replay.frames[0].cars) == cars
    assert replay.frames[-1].order[: len(finishers)] == replay.lap_chart[-1] == finishers
    assert not any({view.car: view.path for frame in replay.frames for view in frame.cars}.values())
    assert replay.build_up
    assert any(frame.commentary for frame in replay.frames)
    for frame in replay.frames:
        assert sorted(frame.order) == cars
        for view in frame.cars:
            assert all(0 < x < replay.map.width and 0 < y < replay.map.height for x, y in view.path)
            assert all(0 <= view.panel.get(label, 0) <= most for label, most in replay.panel_limits.items())


def test_every_figure_has_an_origin_and_can_be_overridden_with_its_own_text(game):
    engine = engine_for(game)
    standard = engine.figures({})
    assert all(figure.origin and not figure.overridden for figure in standard)
    values = {figure.key: figure.value for figure in standard}
    assert {figure.key: figure.value for figure in engine.figures(values)} == values
    for key in [*values, "no_such_figure"]:
        with pytest.raises(MalformedError) as refusal:
            engine.figures({key: "?"})
        assert refusal.value.field == key


def test_a_setup_that_cannot_be_raced_is_refused(game):
    engine = engine_for(game)
    too_many, bad_grid = setup(game, engine.max_cars + 1), setup(game, 2, grid=(0, 0))
    for bad in (setup(game, 0), too_many, bad_grid, replace(setup(game), track="")):
        with pytest.raises(RuleError):
            engine.new_race(bad)


def test_a_mangled_track_is_drawn_or_refused_and_never_crashes(game):
    engine, rng, drawn = engine_for(game), Random(1), 0
    for _ in range(40):
        text = list(rng.choice(list(engine.tracks().values())))
        for _ in range(rng.randint(1, 4)):
            text[rng.randrange(len(text))] = rng.choice([*" \n#-0129.|!a", "", "99"])
        with suppress(MalformedError):
            drawn += bool(engine.draw("".join(text)).shapes)
    assert 0 < drawn < 40


def disguises(step):
    """Values that equal a step, or unpack like one, but are not one."""
    if isinstance(step, tuple):
        return [list(step), *((*step[:-1], disguise) for disguise in disguises(step[-1]))]
    return [] if isinstance(step, str) else [float(step), *([bool(step)] if step in (0, 1) else [])]


def test_a_malformed_step_is_refused_and_changes_nothing(game):
    original = raced(setup(game, 2))
    race = engine_for(game).new_race(original.setup)
    for step in original.history:
        for value in (*MALFORMED, *disguises(step)):
            assert says(race.refusal(value), "race.not_a_step")
        with pytest.raises(MalformedError):
            race.play([step])
        race.play(step)
    assert race.outcome() == original.outcome()


JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 700)
    | st.integers()
    | st.floats()
    | st.sampled_from(["pit", "hard", ""]),
    lambda inner: st.lists(inner, max_size=6) | st.dictionaries(st.text(max_size=2), inner, max_size=2),
)


@given(values=st.lists(JSON, min_size=3, max_size=3), seed=st.integers(0, 1000))
def test_no_json_value_harms_a_race(game, values, seed):
    engine, rng = engine_for(game), Random(seed)
    race = engine.new_race(setup(game, 2, qualifying=bool(seed % 2)))
    while race.pending and len(race.history) < 120:
        before = (race.pending, len(race.history))
        try:
            race.play(step_from_json(rng.choice(values)))
        except RuleError:
            assert (race.pending, len(race.history)) == before
            race.play(any_step(race, rng))
    assert restore(loads(dumps(save(race))), engine).pending == race.pending


def any_step(race, rng):
    return rng.randint(1, race.pending.sides) if isinstance(race.pending, Roll) else rng.choice(race.choices())


def test_a_fresh_bot_takes_over_at_5000_steps_with_a_legal_answer_that_a_seated_one_would_give(game):
    engine, rng, takeovers = engine_for(game), Random(1), 0
    while takeovers < 5000:
        race = engine.new_race(setup(game, entrants=sample_field(4, list(Skill), points=1)))
        seated, waywardness = engine.bots(race, 7), rng.choice([0.02, 0.1, 0.4])
        while pending := race.pending:
            # People choose oddly, above all before the start.
            if isinstance(pending, Roll) or rng.random() < (
                waywardness if "move" in pending.kind or pending.kind == "gear" else 0.5
            ):
                race.play(any_step(race, rng))
                continue
            step = engine.bots(race, 7)[pending.car](pending)
            assert step == seated[pending.car](pending)
            race.play(step)
            takeovers += 1
