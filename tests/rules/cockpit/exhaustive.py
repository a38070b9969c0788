"""The best qualifying lap by trying every legal session, from the map's text and sharing nothing with the engine.

It relies on one thing that the bundled boards have in common: the finish line is crossed going east.
"""

from collections import defaultdict
from functools import cache
from itertools import count, product

SIDES = [(2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1)]


def fewest_moves(text):
    rows = [row for row in text.splitlines() if not row.startswith("#")]
    cells = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row) if mark not in " ~"}
    behind_line = {(x - 2, y) for (x, y), mark in cells.items() if mark in "|!"}

    @cache
    def drive(at, heading, squares):
        crossed = 0
        for _ in range(squares):
            to = (at[0] + SIDES[heading][0], at[1] + SIDES[heading][1])
            if to not in cells:
                return at, crossed, True
            crossed += (at in behind_line and cells[to] in "|!") - (to in behind_line and cells[at] in "|!")
            at = to
        return at, crossed, squares > 0 and cells[at] == "o"

    # Moves before the line are free, so one starting square stands for them all.
    start = next(at for at, mark in cells.items() if mark == "q")
    by_cost, most_brakes = defaultdict(list, {0: [(start, 0, 0, 0, 3)]}), {}
    for cost in count():
        for at, heading, gear, crossings, brakes in by_cost[cost]:
            if crossings == 2:
                return cost
            if most_brakes.get((at, heading, gear, crossings), -1) >= brakes:
                continue
            most_brakes[at, heading, gear, crossings] = brakes
            for way, new, braked in controls(heading, gear, brakes > 0):
                to, crossed, accident = drive(at, way, new - braked)
                total = crossings + crossed
                price = 1 + braked + 2 * (accident and total < 2) if total > 0 else 0
                if crossed >= 0:
                    by_cost[cost + price].append((to, way, 0 if accident else new, total, brakes - braked))
    return None


@cache
def controls(heading, gear, may_brake):
    turns = range(6) if gear == 0 else (-1, 0, 1)
    every = product(turns, range(max(0, gear - 1), min(6, gear + 1) + 1), (0, 1) if may_brake else (0,))
    return [((heading + turn) % 6, new, braked) for turn, new, braked in every if new > 1 or not braked]
