from pathlib import Path
from random import Random

import pytest

from rules.championship.terms import Status
from rules.cockpit.board import read_board
from rules.cockpit.engine import F1_ENGINE
from rules.errors import MalformedError
from tests.rules.cockpit.rig import OVAL, raced, setup


def edited(*changes):
    rows = [list(row.ljust(70)) for row in OVAL.splitlines()]
    for column, row, symbol in changes:
        rows[row][column] = symbol
    return "\n".join("".join(row) for row in rows)


@pytest.mark.parametrize("name", F1_ENGINE.tracks())
def test_each_bundled_board_has_everything_and_draws_it(name):
    drawn = F1_ENGINE.draw(F1_ENGINE.tracks()[name])
    assert {"hex", "oil", "gravel", "pit-hex", "hex-finish", "qualifying-line"} <= {s.kind for s in drawn.shapes}
    for kind in ("grid-number", "weather-number"):
        assert [shape.text for shape in drawn.shapes if shape.kind == kind] == list("123456")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            edited((30, 0, "~"), (31, 1, "~"), (32, 2, "~")),
            "cannot be lapped: the track breaks off at line 1, column 33",
        ),
        (edited((30, 4, ".")), "line 5, column 31 is cut off"),
        (edited((26, 6, ".")), "finish line at line 8, column 26 must run from one edge"),
        (edited((25, 7, ".")), "finish line is in pieces: the one at line 9, column 27"),
        (edited((30, 0, "x")), "'x' at line 1, column 31 is not a map symbol"),
        (edited((31, 4, ".")), "line 5, column 32 is out of step"),
        (edited((0, 0, "\t")), "tab at line 1, column 1"),
        (edited((30, 0, "a")), "a is at both line 1, column 31 and line 7, column 23"),
        (edited((22, 6, "."), (40, 6, "c"), (18, 6, "a")), "line 7, column 41 must lie in the half lap before"),
        (OVAL.replace("p p p p p p !", "             "), "pit area at line 10, column 28 must lead up"),
        (OVAL.replace("5", "."), "no weather point 5"),
        (OVAL.replace("q", "."), "no qualifying start line"),
        ("My board\n" + OVAL, "Start a title or a note with #"),
        ("# nothing yet\n", "empty"),
        (" " * 20_001, "at most 20,000 characters"),
        (". " * 1_501, "at most 1,500 squares"),
    ],
    ids=lambda value: value if len(value) < 100 else "",
)
def test_a_board_that_cannot_be_raced_is_refused_naming_the_place(text, message):
    with pytest.raises(MalformedError, match=message):
        read_board(text)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + OVAL.replace("\n", "\r\n"),
        OVAL.upper(),
        OVAL.replace(" ", "\u00a0"),
        "# Title\n\n" + OVAL.replace("\n", "   # note\n\n"),
        "".join(f"   {row}\n" for row in OVAL.splitlines()),
    ],
    ids=["windows", "capitals", "hard spaces", "notes and blank lines", "indented"],
)
def test_a_board_reads_the_same_however_it_was_saved(text):
    assert F1_ENGINE.draw(text) == F1_ENGINE.draw(OVAL)


def test_the_example_in_the_docs_can_be_raced():
    example = (Path(__file__).parents[3] / "docs" / "cockpit.md").read_text(encoding="utf-8").split("```")[1]
    assert raced(setup(track=example), 1).outcome().cars[0].status is Status.FINISHED


def test_the_grids_side_of_the_line_sets_the_direction():
    mirrored = "\n".join(row.ljust(70)[::-1] for row in OVAL.splitlines())
    board = read_board(mirrored)
    assert (board.forwards(board.grid[0]), board.length) == (3, read_board(OVAL).length)


@pytest.mark.parametrize("seed", range(6))
def test_a_mangled_board_is_refused_or_else_bots_race_it_to_the_end(seed):
    rng, accepted = Random(seed), []
    for _ in range(60):
        spots = [(rng.randrange(31), rng.randrange(10)) for _ in range(rng.choice([3, 20, 60]))]
        changes = [(2 * x + y % 2, y, rng.choice("  ~~oo.p" * 12 + "|!qa3é\n")) for x, y in spots]
        text = edited(*changes)
        try:
            F1_ENGINE.draw(text)
        except MalformedError:
            continue
        accepted.append((len(changes), text))
    race = raced(setup(6, track=max(accepted)[1], overrides={"race.laps": "2"}), seed)
    assert {car.status for car in race.outcome().cars} <= {Status.FINISHED, Status.RETIRED}
