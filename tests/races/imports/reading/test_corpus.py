"""Every file in `corpus/` against the table that it must give.

A case has a `text`, several `texts` that must read alike, or a `file`. It may give the reader `choices`, a `season`,
`rules` and `known` names. Each other key is one of `described`'s, and a file's top-level keys are its cases' defaults.
A case with no `asks` and no `problems` must have none.
"""

import tomllib
from pathlib import Path

import pytest

from races.imports.reading.evidence import Evidence
from rules.championship.ruleset import RuleSet
from rules.numbers import format_points
from tests.races.imports.files import read, rounds

CORPUS = Path(__file__).parent / "corpus"
GIVEN = {"name", "text", "texts", "file", "choices", "season", "rules", "known"}
DETAILS = ("player", "grid", "laps", "reason", "cause", "out_order", "stands_in_for", "places_dropped")


def cases():
    for path in sorted(CORPUS.glob("*.toml")):
        defaults = tomllib.loads(path.read_text("utf-8"))
        for case in defaults.pop("case"):
            texts = case.get("texts") or [case.get("text")]
            contents = [(CORPUS / "files" / case["file"]).read_bytes()] if "file" in case else texts
            for turn, content in enumerate(contents, 1):
                whole = case if {"asks", "problems"} & case.keys() else defaults | case
                yield pytest.param(content, whole, id=f"{path.stem}: {case['name']} ({turn})")


def described(reading):
    races, seasons = rounds(reading), reading.seasons
    results = [each for race in races for each in race.results]
    return {
        "results": [", ".join(sorted(map(result, race.results))) for race in races],
        "rounds": [label(race) for race in races],
        "teams": {each.driver: each.team for each in results if each.team},
        "details": [f"{each.driver} {name} {getattr(each, name)}" for each in results for name in given(each)],
        "totals": {each.driver or each.team: format_points(each.points) for one in seasons for each in one.totals},
        "adjustments": [f"{each.driver} {format_points(each.points)}" for one in seasons for each in one.adjustments],
        "entrants": [each.driver for season in seasons for each in season.entrants],
        "seasons": [season.name for season in seasons],
        "warnings": [f"{each.source.line} {each.message.id}" for each in reading.findings.warnings],
        "asks": list(reading.findings.questions),
        "problems": sorted(
            f"{each.source.line} {each.source.column} {each.message.id}" for each in reading.findings.problems
        ),
    }


def result(each):
    return f"{each.driver} {each.status.code or each.place}" + (f" at {each.table}" if each.table > 1 else "")


def label(race):
    day = race.date or (race.month_and_day and "--{:02}-{:02}".format(*race.month_and_day))
    return " ".join(str(part) for part in (race.number, race.title, day) if part)


def given(each):
    return [name for name in DETAILS if getattr(each, name)]


@pytest.mark.parametrize(("content", "case"), list(cases()))
def test_a_file_gives_its_table(content, case):
    known = {kind: frozenset(map(str.casefold, names)) for kind, names in case.get("known", {}).items()}
    evidence = Evidence(RuleSet().with_settings(case.get("rules", {})), **known)
    found = described(read(content, case.get("season", ""), evidence, **case.get("choices", {})))
    expected = {"asks": [], "problems": []} | {key: value for key, value in case.items() if key not in GIVEN}
    assert {key: found[key] for key in expected} == expected
