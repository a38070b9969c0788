"""The quick route finder against a plain search of every route, written from the rules."""

from collections import Counter
from random import Random

import pytest

from rules.formule_de.course import Course, course_for
from rules.formule_de.engine import ENGINE
from rules.formule_de.figures import figures_for
from rules.formule_de.traffic import BLOCKED, Traffic


def every_route(space, spaces, cars, debris, changes=0, left=None, since=None):
    """Yields (end, debris crossed), ignoring stops. `since` is where the car joined this straight."""
    if not spaces:
        yield space, 0
        return
    since = since or space
    for to in (space.ahead, *space.diagonals):
        turning = not space.in_corner and to is not space.ahead
        if to in cars or (turning and changes == 2):
            continue
        if turning and to.lane == left and not has_gone_round(to, since, cars | debris):
            continue
        if space.in_corner or to.in_corner:
            onward = every_route(to, spaces - 1, cars, debris, since=space)
        else:
            onward = every_route(
                to, spaces - 1, cars, debris, changes + turning, space.lane if turning else left, since
            )
        yield from ((end, crossed + (to in debris)) for end, crossed in onward)


def has_gone_round(back_in, since, hazards):
    return any(
        not it.in_corner and it.lane == back_in.lane and since.progress < it.progress < back_in.progress
        for it in hazards
    )


def test_it_finds_the_cleanest_legal_route_or_knows_that_there_is_none():
    course, luck = course_for(ENGINE.tracks()["Copper Flats"], figures_for({})), Random(1)
    course.tabulate(course.resting)
    track = [space for space in course.circuit.spaces if not space.in_pits]
    starts = [
        spot for spot in course.resting if spot.space.corner in (1, 2, 3) and not (spot.space.in_corner and spot.owed)
    ]
    blocked = dirty = 0
    for start in luck.choices(starts, k=400):
        spaces = luck.randint(1, 8)
        near = [space for space in track if 0 < space.progress - start.space.progress < 9000]
        hazards = luck.sample(near, 7)
        cars, debris, traffic = set(hazards[:3]), set(hazards[3:]), Traffic(course)
        for space in hazards:
            (traffic.enter if space in cars else traffic.drop_debris)(space)
        routes = list(every_route(start.space, spaces, cars, debris))
        for landing in start.reach[spaces]:
            if not landing.overshoot:
                least = min((crossed for end, crossed in routes if end is landing.space), default=BLOCKED)
                assert traffic.debris_on_way(start, spaces, landing) == least
                blocked, dirty = blocked + (least == BLOCKED), dirty + (0 < least < BLOCKED)
    assert min(blocked, dirty) > 100


def crowded_moves(lane_changes, count):
    """Moves of any length from anywhere, with cars and debris strewn ahead."""
    course, luck = course_for(ENGINE.tracks()["Monza"], figures_for({"lane_changes": lane_changes})), Random(2)
    course.tabulate(course.resting)
    track, lap = [space for space in course.circuit.spaces if not space.in_pits], course.circuit.lap_progress
    for start in luck.choices(course.resting, k=count):
        spaces, traffic = luck.randint(5, 30), Traffic(course)
        near = [space for space in track if 0 < (space.progress - start.space.progress) % lap < spaces * 1000]
        centre = luck.choice(near).progress
        for space in near:
            if luck.random() < (0.6 if abs(space.progress - centre) < 1500 else 0.04):
                (traffic.enter if luck.random() < 0.5 else traffic.drop_debris)(space)
        yield start, spaces, traffic


@pytest.mark.slow
@pytest.mark.parametrize("lane_changes", ["2", "3"])
def test_the_debris_that_is_rolled_for_is_the_debris_on_the_route_that_is_shown(lane_changes):
    counts = Counter()
    for start, spaces, traffic in crowded_moves(lane_changes, 500):
        for landing in start.reach[spaces]:
            if not traffic.cars & landing.keep_clear:
                route = traffic.route(start, spaces, landing)
                crossed = sum(bool(traffic.debris & spot.space.bit) for spot in route)
                assert traffic.debris_on_way(start, spaces, landing) == (crossed if route else BLOCKED)
                counts[min(crossed, 2) if route else BLOCKED] += 1
    assert min(counts[debris] for debris in (0, 1, 2, BLOCKED)) > 50


def test_the_room_for_a_move_is_the_longest_part_of_it_that_has_a_route():
    short = 0
    for start, spaces, traffic in crowded_moves("2", 150):
        room = traffic.room(start, spaces)

        def has_route(length, start=start, traffic=traffic):
            ends = [landing for landing in start.reach[length] if landing.id >= 0]
            return any(traffic.debris_on_way(start, length, landing) < BLOCKED for landing in ends)

        assert has_route(room)
        assert room == spaces or not has_route(room + 1)
        short += room < spaces
    assert short > 20


def test_a_spot_tabulated_alone_has_the_moves_that_it_has_in_a_whole_course():
    whole, lazy = (Course(ENGINE.tracks()["Monza"], figures_for({})) for _ in range(2))
    whole.tabulate(whole.resting)

    def moves(spot):
        return [[each.id for each in found] for found in spot.clear + spot.reach], spot.meets, spot.to_pits

    for row in Random(3).sample(range(len(whole.resting)), 25):
        lazy.tabulate([lazy.resting[row]])
        assert moves(lazy.resting[row]) == moves(whole.resting[row])
