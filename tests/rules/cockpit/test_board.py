from pathlib import Path
from random import Random

import pytest

from rules.championship.terms import Status
from rules.cockpit.board import read_board
from rules.cockpit.engine import F1_ENGINE
from rules.errors import MalformedError
from tests.rules.cockpit.rig import OVAL, raced, setup
from tests.support.messages import messages_in, refused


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
    ("text", "message", "places"),
    [
        (
            edited((30, 0, "~"), (31, 1, "~"), (32, 2, "~")),
            "board.breaks_off",
            [(1, 33)],
        ),
        (edited((30, 4, ".")), "board.square_cut_off", [(5, 31)]),
        (edited((26, 6, ".")), "board.line_not_across", [(8, 26)]),
        (edited((25, 7, ".")), "board.line_in_pieces", [(9, 27)]),
        (edited((30, 0, "x")), "board.unknown_symbol", [(1, 31)]),
        (edited((31, 4, ".")), "board.out_of_step", [(5, 32)]),
        (edited((0, 0, "\t")), "board.tab", [(1, 1)]),
        (edited((30, 0, "a")), "board.mark_twice", [(1, 31), (7, 23)]),
        (edited((22, 6, "."), (40, 6, "c"), (18, 6, "a")), "board.too_far_back", [(7, 41)]),
        (OVAL.replace("p p p p p p !", "             "), "board.pits_apart", [(10, 28)]),
        (OVAL.replace("5", "."), "board.no_weather_point", []),
        (OVAL.replace("q", "."), "board.no_qualifying_line", []),
        ("My board\n" + OVAL, "board.unknown_symbol", [(1, 1)]),
        ("# nothing yet\n", "board.empty", []),
        (" " * 20_001, "board.too_long", []),
        (". " * 1_501, "board.too_many_squares", []),
    ],
    ids=lambda value: value if len(str(value)) < 100 else "",
)
def test_a_board_that_cannot_be_raced_is_refused_naming_the_place(text, message, places):
    with refused(message, MalformedError) as caught:
        read_board(text)
    named = [each.params for each in messages_in(caught.value.message) if each.id == "board.place"]
    assert [(each["line"], each["column"]) for each in named] == places


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + OVAL.replace("\n", "\r\n"),
        OVAL.upper(),
        OVAL.replace(" ", "\u00a0"),
        "# Title\n\n" + OVAL.replace("\n", "   # note\n\n"),
        "".join(f"   {row}\n" for row in OVAL.splitlines()),
    ],
    ids=["windows", "capitals", "hard spaces", "tables and blank lines", "indented"],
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
