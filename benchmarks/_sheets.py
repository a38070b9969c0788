"""Random seasons, each written in one of the layouts that clubs keep, with decoy columns and unknown headers."""

import csv
import io
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta
from random import Random

PAY = (10, 6, 4, 3, 2, 1)
RETIRED = 0  # in place of a place

_SYLLABLES = ("ba", "ri", "mo", "ka", "lu", "ze", "vi", "do", "ne", "fa", "tor", "qui", "xen", "ul")
_HEADERS = {
    "driver": ("Driver", "Name", "Pilote", "driverName", "Fahrer", "Piloto", "DRIVER NAME", "Driver's name"),
    "team": ("Team", "constructorName", "Écurie", "Team name", "Rennstall"),
    "place": ("Pos", "Fin. Pos.", "Place", "finishPosition", "Platz", "Result", "finishing_position"),
    "round": ("Round", "Rd", "race_id", "Manche", "Race #", "Round no."),
    "race": ("Race", "Circuit", "raceName", "Track"),
    "date": ("Date", "Datum", "Race date"),
    "points": ("Points", "Pts", "points_scored", "Punkte"),
    "total": ("Total", "Pts", "Total points", "Gesamt"),
    "rank": ("Pos", "#", "Rank", ""),
    "seed": ("Seed", "Seeding", "Setzliste", "Tête de série"),
    "grid": ("Grid", "Start Pos", "Quali", "gridPosition", "Startplatz"),
    "last year": ("Last year", "2025", "2025 rank", "Prev. pos", "Last season's rank", "Vorjahr"),
    "car": ("No", "Car #", "Car number", "N°", "driver_number"),
}
_UNKNOWN = 0.1  # the share of headers that are words of no language
_RETIRED_WORDS = ("DNF", "Ret", "ab", "Ausfall")

Rows = list[list[object]]


@dataclass(frozen=True)
class InventedSheet:
    """`races` holds each starter's place. A sheet that gives only points cannot tell more than who scored what."""

    layout: str
    data: bytes
    races: list[dict[str, int]]
    teams: dict[str, str]  # empty if the sheet gives none
    only_points: bool


def points_for(place: int) -> int:
    return PAY[place - 1] if 0 < place <= len(PAY) else 0


def invent_sheet(seed: int) -> InventedSheet:
    dice = Random(seed)
    layout = dice.choice(list(_LAYOUTS))
    season = _Season(dice, one_race=layout in ("single race", "order"))
    rows = _LAYOUTS[layout](season)
    if dice.random() < 0.3:
        rows = [[f"{season.word()} club"], [], *rows]
    file = io.StringIO()
    csv.writer(file, delimiter="\t" if layout == "order" else dice.choice(",;\t")).writerows(rows)
    teams = season.teams if season.shows_teams else {}
    return InventedSheet(layout, file.getvalue().encode(), season.races, teams, layout.endswith(("points", "totals")))


class _Season:
    def __init__(self, dice: Random, *, one_race: bool) -> None:
        self.dice, self.used, self.shows_teams = dice, set[str](), False
        self.drivers = [" ".join(self.word() for _ in range(dice.randint(1, 2))) for _ in range(dice.randint(4, 12))]
        names = [self.word() for _ in self.drivers]
        self.teams = {driver: names[at // 2] for at, driver in enumerate(self.drivers)}
        self.races = [self._race() for _ in range(1 if one_race else dice.randint(2, 10))]
        self.names = [self.word() for _ in self.races]
        self.dates = [date(2026, 1, 13) + timedelta(14 * turn) for turn in range(len(self.races))]
        self.retired = dice.choice(_RETIRED_WORDS)

    def word(self) -> str:
        while (word := "".join(self.dice.choices(_SYLLABLES, k=3)).title()) in self.used:
            pass
        self.used.add(word)
        return word

    def _race(self) -> dict[str, int]:
        starters = self.dice.sample(self.drivers, len(self.drivers) - self.dice.choice((0, 0, 1)))
        finishers = max(2, len(starters) - self.dice.choice((0, 0, 1, 2)))
        return {driver: place if place <= finishers else RETIRED for place, driver in enumerate(starters, 1)}

    def header(self, kind: str) -> str:
        return self.word() if self.dice.random() < _UNKNOWN else self.dice.choice(_HEADERS[kind])

    def some(self, *kinds: str) -> list[str]:
        return [kind for kind in kinds if self.dice.random() < 0.4]

    def decoy(self, kind: str, drivers: list[str]) -> dict[str, int]:
        most = 99 if kind == "car" and self.dice.random() < 0.7 else len(drivers)
        return dict(zip(drivers, self.dice.sample(range(1, most + 1), len(drivers)), strict=True))

    def labels(self) -> list[str]:
        forms = ("{name}", "{name}", "R{number}", "Round {number}", "{number}", "{date}", "R{number} {name}")
        form = self.dice.choice(forms)
        named = enumerate(zip(self.names, self.dates, strict=True), 1)
        return [form.format(number=number, name=name, date=day) for number, (name, day) in named]

    def total(self, driver: str, races: int | None = None) -> int:
        return sum(points_for(race.get(driver, 0)) for race in self.races[:races])

    def cell(self, holds: str, turn: int, driver: str) -> object:
        place = self.races[turn].get(driver)
        if holds == "totals":
            return self.total(driver, turn + 1)
        return "" if place is None else points_for(place) if holds == "points" else place or self.retired


def _list(season: _Season, *, one_race: bool = False, holds: str = "place") -> Rows:
    keys = [] if one_race else season.some("round", "race", "date") or ["round"]
    decoys = season.some("grid", "seed", "car", "last year")
    kinds = ["driver", holds, *season.some("team"), *decoys, *(season.some("points") if holds == "place" else [])]
    season.dice.shuffle(kinds)
    kinds, season.shows_teams = keys + kinds, "team" in kinds
    fixed = {kind: season.decoy(kind, season.drivers) for kind in decoys}
    rows: Rows = [[season.header(kind) for kind in kinds]]
    for turn, race in enumerate(season.races):
        fixed["grid"] = season.decoy("grid", list(race))
        for driver, place in race.items():
            cells = {kind: values[driver] for kind, values in fixed.items()} | {
                **{"round": turn + 1, "race": season.names[turn], "date": season.dates[turn]},
                **{"driver": driver, "team": season.teams[driver]},
                **{"place": place or season.retired, "points": points_for(place)},
            }
            rows.append([cells[kind] for kind in kinds])
    return rows


def _wide(season: _Season, holds: str) -> Rows:
    labels, has_total = season.labels(), holds != "totals" and season.dice.random() < 0.6
    drivers = sorted(season.drivers, key=season.total, reverse=True)
    columns: list[list[object]] = [[season.header("rank"), *range(1, len(drivers) + 1)] for _ in season.some("rank")]
    columns.append([season.header("driver"), *drivers])
    columns += [[season.header("team"), *map(season.teams.get, drivers)] for _ in season.some("team")]
    season.shows_teams = columns[-1][1] == season.teams[drivers[0]]
    for kind in season.some("seed", "car", "last year"):
        # Among races with bare names and no totals, a ranking under a made-up word is a race to any reader.
        can_be_told = labels != season.names or has_total
        header = season.header(kind) if can_be_told else season.dice.choice(_HEADERS[kind])
        columns.append([header, *season.decoy(kind, drivers).values()])
    columns += [[label, *(season.cell(holds, turn, each) for each in drivers)] for turn, label in enumerate(labels)]
    columns += [[season.header("total"), *map(season.total, drivers)]] * has_total
    return [list(row) for row in zip(*columns, strict=True)]


def _turned(season: _Season, holds: str) -> Rows:
    rows: Rows = [[season.header("race"), *season.drivers]]
    rows += [[label, *(season.cell(holds, at, d) for d in season.drivers)] for at, label in enumerate(season.labels())]
    return rows + [["Total", *map(season.total, season.drivers)] for _ in season.some("total")]


def _names(season: _Season, *, turned: bool) -> Rows:
    places = range(1, max(max(race.values()) for race in season.races) + 1)
    rows: Rows = [[season.header("race" if turned else "place"), *(f"P{place}" for place in places), "DNF"]]
    for label, race in zip(season.labels(), season.races, strict=True):
        rows.append([label, *(", ".join(name for name in race if race[name] == place) for place in (*places, RETIRED))])
    return rows if turned else [list(row) for row in zip(*rows, strict=True)]


def _order(season: _Season) -> Rows:
    form = season.dice.choice(("{name}", "{place}. {name}", "P{place} {name}", "{place}) {name}"))
    race = season.races[0]
    return [[form.format(place=place, name=name) if place else f"{name} (DNF)"] for name, place in race.items()]


def _blocks(season: _Season) -> Rows:
    rows: Rows = []
    header: list[object] = [season.dice.choice(_HEADERS["place"]), season.dice.choice(_HEADERS["driver"])]
    for number, (name, race) in enumerate(zip(season.names, season.races, strict=True), 1):
        rows += [[f"Round {number}: {name}"], header]
        rows += [[place or "DNF", each] for each, place in race.items()]
        rows.append([])
    return rows


_LAYOUTS: dict[str, Callable[[_Season], Rows]] = {
    "long": _list,
    "long, points": lambda season: _list(season, holds="points"),
    "single race": lambda season: _list(season, one_race=True),
    "a table for each race": _blocks,
    "order": _order,
    "wide": lambda season: _wide(season, "places"),
    "wide, points": lambda season: _wide(season, "points"),
    "wide, running totals": lambda season: _wide(season, "totals"),
    "turned": lambda season: _turned(season, "places"),
    "turned, points": lambda season: _turned(season, "points"),
    "names": lambda season: _names(season, turned=False),
    "names, turned": lambda season: _names(season, turned=True),
}
