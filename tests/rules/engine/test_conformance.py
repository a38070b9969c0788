"""What every game promises, checked through the shared interface alone."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from rules.championship.accidents import AccidentRules
from rules.championship.terms import Game, OptionalRule, Skill, Status
from rules.engine.race import Decision
from rules.engine.sample import sample_field, seeded_race
from rules.engine.saved import dumps, loads, restore, save
from rules.engine.weekend import Setup
from rules.errors import IllegalError, MalformedError, RuleError
from rules.games import engine_for

pytestmark = pytest.mark.parametrize("game", Game)

NONSENSE = [-1, 10**6, "", "nonsense", (), (-1,), (99, 99, 99), ("a", "b"), ((1,), (2,), (3,)), (1,) * 20]


def setup(game, cars=None, **changes):
    engine = engine_for(game)
    entrants = sample_field(engine.max_cars if cars is None else cars, list(Skill))
    extras = {"options": frozenset(OptionalRule), "accidents": AccidentRules()} if game is Game.FORMULE_DE else {}
    return Setup(game, next(iter(engine.tracks().values())), entrants, **extras | changes)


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
            with pytest.raises((IllegalError, MalformedError), match=r"\w+ \w+"):
                race.play(nonsense)
        race.play(step)
    assert (race.history, race.outcome()) == (original.history, original.outcome())
    with pytest.raises(IllegalError, match="over"):
        race.play(1)


@pytest.mark.parametrize("seed", range(3))
def test_any_listed_choice_is_legal_and_a_race_of_random_choices_ends(game, seed):
    laps = {} if game is Game.FORMULE_DE else {"race.laps": "1"}
    race, whim = engine_for(game).new_race(setup(game, overrides=laps)), Random(seed)
    while (pending := race.pending) is not None:
        race.play(whim.choice(race.choices()) if isinstance(pending, Decision) else whim.randint(1, pending.sides))
    assert len(race.outcome().cars) == len(race.setup.entrants)
    assert engine_for(game).replay(race.setup, race.history).frames


def test_a_saved_race_plays_again_identically(game):
    engine, race = engine_for(game), raced(setup(game))
    text = dumps(save(race, engine))
    again = restore(loads(text), engine)
    assert (again.outcome(), dumps(save(again, engine))) == (race.outcome(), text)


def test_a_replay_shows_every_car_on_the_map_and_ends_in_the_finishing_order(game):
    race = raced(setup(game))
    replay, cars = engine_for(game).replay(race.setup, race.history), list(range(len(race.setup.entrants)))
    finishers = tuple(car.car for car in race.outcome().cars if car.place)
    assert sorted(view.car for view in replay.frames[0].cars) == cars
    assert replay.frames[-1].order[: len(finishers)] == replay.lap_chart[-1] == finishers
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
    engine, whim, drawn = engine_for(game), Random(1), 0
    for _ in range(40):
        text = list(whim.choice(list(engine.tracks().values())))
        for _ in range(whim.randint(1, 4)):
            text[whim.randrange(len(text))] = whim.choice([*" \n#-0129.|!a", "", "99"])
        with suppress(MalformedError):
            drawn += bool(engine.draw("".join(text)).shapes)
    assert 0 < drawn < 40
