"""Whatever the bytes, the answer is a reading or a clear refusal."""

import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from races.imports.reading.remarks import UnreadableError
from tests.races.imports.files import SAMPLE_NAMES, read, results, rounds, sample

pytestmark = pytest.mark.slow

CELLS = st.sampled_from(
    [
        *("", "", "Driver", "Team", "Pos", "Round", "Race", "Date", "Pts", "Total", "Status", "Table", "Laps", "Grid"),
        *("Ana", "Bo", "Spa", "R1", "Round 2", "DNF", "DSQ", "x", "0", "1", "2", "10", "4.5", "1st", "-1", "1e9", "²"),
        *("01/02/2026", "2026-13-01", '"', "Race:", "1. Ana", "(", "Teams", "Season", "٣"),
        *("Winner", "2nd", "Starters", "Monza", "Wins"),
        *(
            "Bonus",
            "Penalty",
            "Pole",
            "Heat A",
            "1P",
            "5 DNF",
            "#REF!",
            "9 Jan",
            "2025",
            "Spa Pts",
            "Q",
            "yes",
            "1 (10)",
        ),
    ]
) | st.text(max_size=5)


def assert_read_or_refused(data):
    with contextlib.suppress(UnreadableError):
        reading = read(data)
        rows = [row for race in rounds(reading) for row in race.results]
        assert reading.findings.blocked or rows
        assert all(row.driver and row.status for row in rows)


@settings(max_examples=200)
@given(st.lists(st.lists(CELLS, max_size=6), max_size=7), st.sampled_from(",;\t"))
def test_any_grid_of_likely_words(rows, separator):
    assert_read_or_refused("\n".join(separator.join(row) for row in rows))


@given(st.binary(max_size=200))
def test_any_bytes(data):
    assert_read_or_refused(data)


@given(st.sampled_from(SAMPLE_NAMES), st.integers(0, 6000), st.integers(0, 40), st.binary(max_size=8))
def test_any_damage_to_a_sample(name, start, length, noise):
    data = sample(name)
    start %= len(data)
    assert_read_or_refused(data[:start] + noise + data[start + length :])


@settings(max_examples=30)
@given(st.permutations(range(39)), st.permutations(range(6)))
def test_the_order_of_rows_and_columns_never_matters(rows, columns):
    header, *lines = (line.split(",") for line in sample("clean.csv").decode().splitlines())
    text = "\n".join(",".join(line[at] for at in columns) for line in (header, *(lines[at] for at in rows)))
    by_number = sorted(zip((race.number for race in rounds(read(text))), results(text), strict=True))
    assert [places for _, places in by_number] == results(sample("clean.csv"))
