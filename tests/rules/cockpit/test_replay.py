from rules.cockpit.drawing import Drawing
from rules.cockpit.engine import F1_ENGINE
from tests.rules.cockpit.rig import EAST, NORTH_EAST, RAIN, on_the_grid, play, square


def replay(race):
    return F1_ENGINE.replay(race.setup, race.history)


def commentary(race):
    return [line for frame in replay(race).frames for line in frame.commentary]


def test_the_build_up_gives_the_grid_the_forecast_and_the_tyres():
    assert replay(on_the_grid(2, card=RAIN)).build_up == (
        "The grid: 1 A, 2 B.",
        "The forecast gives a 50% chance of rain.",
        "On slick tyres: A, B.",
        "The race starts in the rain.",
    )


def test_a_frame_shows_the_squares_driven_the_panel_and_the_weather():
    race = play(on_the_grid(), 6, 6, (1, EAST, 0), (2, EAST, 0), (3, EAST, 1))
    frame, centre = replay(race).frames[-1], Drawing(race.board).centre
    assert frame.cars[0].path == (centre(square(race, 30, 6)), centre(square(race, 32, 6)))
    assert (frame.cars[0].gear, frame.cars[0].panel["Brakes"], frame.weather) == ("3rd", 1, "sun")
    assert frame.commentary == ("A stands on the brakes.",)


def test_the_commentary_follows_a_restart_and_the_cars_go_back_to_the_grid():
    race = play(on_the_grid(2), 6, 6, (1, EAST, 0), 1, 1, (0, EAST, 0), (1, NORTH_EAST, 0), (0, EAST, 0), (1, EAST, 0))
    assert commentary(race) == [
        "B misses the green light.",
        "B hits A at the start, so the race starts again. B takes the reserve car.",
    ]
    frames = replay(race).frames
    assert [view.path for view in frames[-1].cars] == [view.path for view in frames[0].cars]


def test_the_commentary_tells_of_a_change_in_the_weather():
    race = play(on_the_grid(point=3), 6, 6, (1, EAST, 0), (2, EAST, 0), (3, EAST, 0), RAIN, 1)
    assert commentary(race) == ["It starts to rain: cars on slicks lose a gear."]
