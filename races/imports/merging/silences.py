"""What a file's cells do not say, though they seem to: it is left out before the merge."""

from collections.abc import Mapping, Sequence

from races.imports.merging.baseline import KnownRound
from races.imports.merging.cars import Cars, car_in_file, detail
from races.imports.reading.contents import FileRound


def cars_in_file(race: FileRound, known: KnownRound | None) -> Cars:
    cars = {result.driver: car_in_file(result) for result in race.results}
    if race.marks_pole and known:
        # Of a car with no mark, the file says only that it did not start first.
        for driver, car in cars.items():
            if not car.get("grid"):
                car.pop("grid", None)
                car |= {"grid": None} if known.brought.get(driver, {}).get("grid") == 1 else {}
    return cars


def respect_transfers(
    rounds: Sequence[tuple[KnownRound, Cars]],
    calendar: Sequence[KnownRound],
    entered_for: Mapping[str, str],
    *,
    one_team_each: bool,
) -> dict[tuple[int, str], str]:
    """Today's team by round and driver, for new races in which the sheet still has the team from before a transfer.

    Once a sheet with `one_team_each` has the new team, that says nothing of the races run before the transfer, and
    is taken out of their cars.
    """
    last_said = {
        driver: (known.number, detail(car, "team"))
        for known in calendar
        for driver, car in (known.brought or ({} if known.typed else known.stored)).items()
        if not detail(car, "stands_in_for")
    }
    transfers = {}
    for known, cars in rounds:
        for driver, car in cars.items():
            team, today = car.get("team"), entered_for.get(driver)
            if not (team and today) or detail(car, "stands_in_for"):
                continue
            number, said = last_said.get(driver, (0, ""))
            if driver in known.stored:
                if one_team_each and team == today != detail(known.stored[driver], "team"):
                    del car["team"]
            elif team == said != today and known.number > number:
                transfers[known.number, driver] = today
    return transfers
