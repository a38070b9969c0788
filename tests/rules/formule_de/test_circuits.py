"""Reading a circuit, the graph that it compiles to, and its map."""

from contextlib import suppress
from functools import cache

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from rules.championship.terms import Game
from rules.engine.sample import sample_field, seeded_race
from rules.engine.saved import save
from rules.engine.weekend import Setup
from rules.errors import MalformedError
from rules.formule_de.circuit import LEFT, RIGHT, Circuit
from rules.formule_de.course import Course
from rules.formule_de.engine import ENGINE
from rules.formule_de.figures import figures_for
from rules.formule_de.layout import LANE_WIDTH, lay_out
from rules.formule_de.profile import MAX_CHARACTERS, read_profile
from tests.support.messages import messages_in, refused

LAPS = {
    "Monaco": 158, "Monza": 122, "Spa": 173, "Silverstone": 145, "France": 200, "Portugal": 179, "Brazil": 182,
    "San Marino": 137, "Suzuka": 143, "Barcelona": 164, "Montreal": 121, "Hockenheim": 142, "Zandvoort": 149,
    "Saltmarsh": 135, "Col des Brumes": 148, "Copper Flats": 173,
}  # fmt: skip
CLEAN = """name: Home
lap: 100
rain: 1-4
variable: 5-9
corner Hook: 2 stops, 6-11 spaces, right
straight 20
corner: 1 stop, 3-7 spaces, right
straight 10
corner Last: 1 stop, 4-8 spaces, right
straight 30
"""


def circuit(text):
    return Circuit(read_profile(text), figures_for({}))


def ways_through(track, index):
    """The shortest and longest routes along the arrows, in spaces."""
    inside = [space for space in track.spaces if space.in_corner and space.corner == index]

    @cache
    def lengths(space):
        return {1 + rest for to in (space.ahead, *space.diagonals) for rest in (lengths(to) if to.in_corner else {0})}

    found = set().union(*(lengths(space) for space in inside if not space.behind.in_corner))
    return min(found), max(found)


def shortest_lap(track):
    frontier, steps = {track.trial_start}, 0
    while not steps or track.trial_start not in frontier:
        frontier, steps = {to for space in frontier for to in (space.ahead, *space.diagonals)}, steps + 1
    return steps


def assert_sound(track):
    assert [ways_through(track, index) for index in range(len(track.corners))] == [
        (corner.shortest, corner.longest) for corner in track.corners
    ]
    assert shortest_lap(track) == track.profile.lap
    line = lay_out(track)
    assert abs(line.points[0] - line.points[-1]) < 0.01
    along = np.arange(0, track.length, 0.5)
    points, apart = line.at(along, 0), np.abs(along[:, None] - along)
    other_stretch = np.minimum(apart, track.length - apart) > 8
    assert np.abs(points[:, None] - points)[other_stretch].min() > 3 * LANE_WIDTH + 0.6


def test_the_calendar_has_sixteen_circuits():
    assert {name: read_profile(text).lap for name, text in ENGINE.tracks().items()} == LAPS


@pytest.mark.parametrize("name", LAPS)
def test_a_bundled_circuit_has_its_figures_and_a_closed_map_that_does_not_cross_itself(name):
    assert_sound(circuit(ENGINE.tracks()[name]))


def test_a_map_holds_all_of_its_shapes():
    drawn = ENGINE.draw(CLEAN)
    assert all(0 <= x <= drawn.width and 0 <= y <= drawn.height for shape in drawn.shapes for x, y in shape.points)
    assert [shape.text for shape in drawn.shapes if shape.text] == ["2", "1", "1", "Pits", "Hook", "Last"]


def test_the_spare_spaces_of_the_lap_are_shared_among_the_gaps_in_proportion():
    assert [corner.gap for corner in read_profile(CLEAN).corners] == [29, 15, 43]


def test_the_grid_is_in_the_outer_lanes_with_rows_three_apart():
    track = circuit(CLEAN)
    assert [(slot.lane, track.length - slot.end) for slot in track.grid] == [
        (lane, back) for back in (0, 3, 6, 9, 12) for lane in (LEFT, RIGHT)
    ]


def test_a_short_last_gap_is_all_pit_lane_and_the_grid_owes_the_last_corner_no_stop():
    course = Course("1:4-8 (50) 1:3-3 (12)", figures_for({}))
    assert (len(course.circuit.pit_lane), len(circuit(CLEAN).pit_lane)) == (12, 18)
    assert [slot.owed for slot in course.grid] == [1] * 4 + [0] * 6


def test_unknown_weather_takes_the_default_bands():
    assert (circuit("1:4-8 (50) 1:3-3 (12)").weather_bands, circuit(CLEAN).weather_bands) == ((5, 10), (4, 9))


@pytest.mark.parametrize(
    "typed",
    [
        CLEAN.replace("\n", "\r\n"),
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "  # a note\n\n"),
        CLEAN.replace("-", " – "),
        CLEAN.replace("-", " to "),
        CLEAN.replace(" ", "\u00a0"),
        CLEAN.replace(" ", "\t"),
        CLEAN.replace(",", ";"),
        CLEAN.replace(" spaces", ""),
        CLEAN.replace("name: ", ""),
        CLEAN.replace(", right", ""),
        CLEAN.replace("corner", "CORNER").replace("straight", "Straight:").replace("lap:", "Lap ="),
        CLEAN.replace("corner Hook", "straight 12\ncorner Hook").replace("straight 30", "straight 18"),
    ],
)
def test_a_circuit_reads_the_same_however_it_is_typed(typed):
    assert read_profile(typed) == read_profile(CLEAN)


def test_corners_may_be_typed_in_shorthand():
    short = read_profile("lap: 100\ncorners: 2:6-11 (20) 1:3-7 (10), 1:4-8 (30)").corners
    assert [(it.stops, it.shortest, it.longest, it.gap) for it in short] == [
        (2, 6, 11, 29),
        (1, 3, 7, 15),
        (1, 4, 8, 43),
    ]


@pytest.mark.parametrize(
    ("old", "new", "message", "line", "corner"),
    [
        ("2 stops, 6-11", "4 stops, 6-11", "circuit.stops", None, 1),
        ("2 stops, 6-11", "3 stops, 1-2", "circuit.corner_too_short", None, 1),
        ("3-7", "7-3", "circuit.ways_reversed", None, 2),
        ("3-7", "0-7", "circuit.corner_length", None, 2),
        ("3-7", "3-30", "circuit.spread", None, 2),
        ("straight 10\n", "", "circuit.no_straight", None, 2),
        ("straight 30", "straight 1", "circuit.main_straight", None, 3),
        ("1 stop, 3-7", "one stop", "circuit.corner_unreadable", 7, 2),
        ("straight 10", "straight ten", "circuit.not_spaces", 8, None),
        ("straight 10", "chicane 10", "circuit.unknown_line", 8, None),
        ("lap: 100", "lap: 70", "circuit.longer_than_lap", None, None),
        ("lap: 100", "lap: 301", "circuit.lap_length", None, None),
        ("lap: 100", "lap: 100\nlap: 101", "circuit.given_twice", 3, None),
        ("5-9", "4-9", "circuit.band", None, None),
        ("1-4", "1-21", "circuit.band", None, None),
        ("Home", "Ho\0me", "circuit.line_too_long", 1, None),
        (CLEAN, "", "circuit.corner_count", None, None),
        (CLEAN, "1:3-5 (10) " * 21, "circuit.corner_count", None, None),
        (CLEAN, "3:20-30 (10) " * 6, "circuit.all_corners", None, 6),
        (CLEAN, "1:3-5 (60) 1:3-5 (1) 1:1-1 (10)", "circuit.grid_reaches", None, 2),
        (CLEAN, "#" * (MAX_CHARACTERS + 1), "circuit.too_long", None, None),
    ],
    ids=range(21),
)
def test_an_impossible_circuit_is_refused_naming_the_place(old, new, message, line, corner):
    with refused(message, MalformedError) as caught:
        ENGINE.draw(CLEAN.replace(old, new))
    named = {name: value for each in messages_in(caught.value.message) for name, value in each.params.items()}
    assert (named.get("line"), named.get("number")) == (line, corner)


@given(st.integers(0, len(CLEAN)), st.integers(0, 12), st.text(max_size=8) | st.text("0123456789:-(), \n", max_size=8))
@settings(max_examples=400)
def test_damaged_text_compiles_or_is_refused_cleanly(at, cut, noise):
    with suppress(MalformedError):
        assert len(circuit(CLEAN[:at] + noise + CLEAN[at + cut :]).grid) == 10


@st.composite
def circuits(draw):
    lines = []
    for _ in range(draw(st.integers(2, 12))):
        shortest = draw(st.integers(1, 12))
        longest = shortest + draw(st.integers(2, 10))
        side = draw(st.sampled_from(["", ", left", ", right", ", left 270", ", right 5"]))
        lines += [
            f"corner: {draw(st.integers(1, 3))} stops, {shortest}-{longest}{side}",
            f"straight {draw(st.integers(1, 20))}",
        ]
    text = "\n".join([*lines, f"straight {draw(st.integers(20, 60))}"])
    with suppress(MalformedError):
        circuit(text)
        return text
    return assume(False)


@pytest.mark.slow
@given(circuits())
@settings(max_examples=15)
def test_any_circuit_that_is_accepted_is_sound(text):
    assert_sound(circuit(text))


@pytest.mark.slow
@given(circuits())
@settings(max_examples=2)
def test_any_circuit_that_is_accepted_can_be_raced(text):
    setup = Setup(Game.FORMULE_DE, text, sample_field(10), overrides={"laps": "1"})
    race = seeded_race(ENGINE, setup, 1)
    assert ENGINE.replay(save(race)).lap_chart[1]
