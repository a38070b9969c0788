"""How many random sheets are read right with no question, and how many are misread. It needs no database."""

from argparse import ArgumentParser, Namespace
from collections import Counter

from benchmarks._sheets import InventedSheet, invent_sheet, points_for
from races.imports.reading.choices import Choices
from races.imports.reading.evidence import Evidence
from races.imports.reading.loading import read_sheets
from races.imports.reading.places import place_by_points
from races.imports.reading.reader import read_results


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--files", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=0, help="of the first file")


def run(options: Namespace) -> dict[str, object]:
    verdicts = {seed: verdict_on(invent_sheet(seed)) for seed in range(options.seed, options.seed + options.files)}
    counts = Counter(verdicts.values())
    return {
        **{verdict: counts[verdict] for verdict in ("right", "asked", "refused", "misread")},
        "right_percent": 100 * counts["right"] / options.files,
        "misread_seeds": " ".join(str(seed) for seed, verdict in verdicts.items() if verdict == "misread"),
    }


def verdict_on(sheet: InventedSheet) -> str:
    """For a new league, which knows no name and no race."""
    reading = read_results(read_sheets(sheet.data, Choices()), Choices(), Evidence())
    races = [race for season in reading.seasons for race in season.rounds]
    for number, race in enumerate(races, 1):
        place_by_points(race, number, Evidence(), reading.findings)
    if reading.findings.blocked:
        return "asked" if reading.findings.questions else "refused"
    found, expected = [{each.driver: each.place or 0 for each in race.results} for race in races], sheet.races
    if sheet.only_points:
        found, expected = ([_scorers(race) for race in each] for each in (found, expected))
    has_teams = all(each.team == sheet.teams.get(each.driver, "") for race in races for each in race.results)
    return "right" if found == expected and has_teams else "misread"


def _scorers(race: dict[str, int]) -> dict[str, int]:
    return {driver: place for driver, place in race.items() if points_for(place)}
