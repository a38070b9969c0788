from rules.cockpit.car_views import gear_label
from rules.cockpit.drawing import Drawing
from rules.cockpit.engine import F1_ENGINE
from rules.cockpit.table import BRAKES, PART_LABELS
from rules.engine.saved import save
from tests.rules.cockpit.rig import EAST, NORTH_EAST, RAIN, on_the_grid, play, square
from tests.support.messages import says


def replay(race):
    return F1_ENGINE.replay(save(race))


def commentary(race):
    return [line for frame in replay(race).frames for line in frame.commentary]


def test_the_build_up_gives_the_grid_the_forecast_and_the_tyres():
    build_up = replay(on_the_grid(2, card=RAIN)).build_up
    assert [line.id.removeprefix("cockpit.event.") for line in build_up] == [
        "grid",
        "forecast",
        "on_tyres",
        "wet_start",
    ]
    assert says(build_up, "cockpit.event.slot", slot=2, car="B")
    assert says(build_up, "cockpit.event.forecast", percent=50)
    assert says(build_up, "cockpit.tyres.slick")


def test_a_frame_shows_the_squares_driven_the_panel_and_the_weather():
    race = play(on_the_grid(), 6, 6, (1, EAST, 0), (2, EAST, 0), (3, EAST, 1))
    frame, centre = replay(race).frames[-1], Drawing(race.board).centre
    assert frame.cars[0].path == (centre(square(race, 30, 6)), centre(square(race, 32, 6)))
    assert (frame.cars[0].gear, frame.cars[0].panel[PART_LABELS[BRAKES]], frame.wet) == (gear_label(3), 1, False)
    assert [(line.id, line.params) for line in frame.commentary] == [("cockpit.event.braking", {"car": "A"})]


def test_the_commentary_follows_a_restart_and_the_cars_go_back_to_the_grid():
    race = play(on_the_grid(2), 6, 6, (1, EAST, 0), 1, 1, (0, EAST, 0), (1, EAST, 0))
    play(race, (0, EAST, 0), (1, NORTH_EAST, 0))
    assert [(line.id, line.params) for line in commentary(race)] == [
        ("cockpit.event.late_start", {"car": "B"}),
        ("cockpit.event.restart_in_reserve", {"car": "B", "other": "A"}),
    ]
    frames = replay(race).frames
    assert [view.path for view in frames[-1].cars] == [view.path for view in frames[0].cars]


def test_the_commentary_tells_of_a_change_in_the_weather():
    race = play(on_the_grid(point=3), 6, 6, (1, EAST, 0), (2, EAST, 0), (3, EAST, 0), RAIN, 1)
    assert [line.id for line in commentary(race)] == ["cockpit.event.rain"]
