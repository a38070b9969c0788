"""The quick route finder against a plain search of every route, written from the rules."""

from random import Random

from rules.formule_de.course import course_for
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
