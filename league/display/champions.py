"""A closed season's champions, as their page and their picture tell of them."""

from dataclasses import dataclass

from league.display.tables import StandingsRow, drivers_table
from league.models import Round
from league.selectors.tables import Tables
from rules.championship.grids import PODIUM
from rules.championship.terms import Status


@dataclass(frozen=True)
class Champion:
    row: StandingsRow
    won: list[Round]
    podiums: int
    poles: int


def champions_of(tables: Tables) -> list[Champion]:
    """Nobody until the season is closed, and several if they share the title."""
    rows = zip(tables.drivers, drivers_table(tables).rows, strict=True)
    return [_champion(tables, line.driver.pk, row) for line, row in rows if row.champion]


def _champion(tables: Tables, driver: int, row: StandingsRow) -> Champion:
    driven = [
        (round_, score)
        for round_, cell in zip(tables.rounds, row.scores, strict=True)
        for score in (cell.scores if cell else ())
        if score.car.driver == driver  # a stand-in's points may be theirs, but not the win
    ]
    places = [score.place for _, score in driven if score.place and score.status is Status.FINISHED]
    return Champion(
        row,
        won=[round_ for round_, score in driven if score.won],
        podiums=sum(place <= PODIUM for place in places),
        poles=sum(score.car.grid == 1 for _, score in driven),
    )
