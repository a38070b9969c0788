"""Giving every driver and team in a file the league's one spelling, and asking where a name is in doubt."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace

from league.models import Driver, Result, Season, Team
from league.models.base import MAX_REASON
from league.names import MAX_NAME
from races.imports.former_names import former_names
from races.imports.names import Names, key_of
from races.imports.namesakes import name_drivers
from races.imports.reading.choices import Choices
from races.imports.reading.contents import FileResult, FileSeason
from races.imports.reading.remarks import NOWHERE, Findings, Question, Source
from races.imports.report import NearMatch
from rules.messages import Listed, Message

_LONGEST = {
    **dict.fromkeys(("driver", "team", "player", "stands_in_for", "own_team"), MAX_NAME),
    **dict.fromkeys(("reason", "penalty_reason"), MAX_REASON),
}


class Naming:
    """The drivers, teams and players of one season of a file. It rewrites the names in `contents`."""

    def __init__(self, season: Season, contents: FileSeason, choices: Choices, findings: Findings) -> None:
        self.contents, self.findings = contents, findings
        league = season.league
        aliases = list(league.aliases.values_list("name", "driver__name", "team__name"))
        of_drivers, of_teams = {a: n for a, n, _ in aliases if n}, {a: n for a, _, n in aliases if n}
        self.drivers = Names("driver", map(str, league.drivers.all()), of_drivers, choices.drivers)
        self.teams = Names("team", map(str, league.teams.all()), of_teams, choices.teams)
        self.entered_for: dict[str, str] = dict(
            season.entries.exclude(team=None).values_list("driver__name", "team__name")
        )
        self._refuse_long_texts()
        if self.drivers.known:
            self.drivers.renamed, self.teams.renamed = former_names(league, Driver), former_names(league, Team)
            self._use_former_names(self.drivers, set(season.entries.values_list("driver__name", flat=True)))
            raced_for = Result.objects.filter(round__season=season).values_list("team__name", flat=True).distinct()
            self._use_former_names(self.teams, {*self.entered_for.values(), *filter(None, raced_for)})
        for car in self._everyone():
            car.team, car.own_team = self.teams.resolve(car.team), self.teams.resolve(car.own_team)
        name_drivers(contents, self.drivers, self.entered_for, findings)
        self._refuse_joined_drivers()
        self._name_totals()
        self.players = {car.driver: car.player for car in self._everyone() if car.player}

    def _everyone(self) -> Iterator[FileResult]:
        yield from self.contents.results()
        yield from self.contents.entrants

    def _refuse_long_texts(self) -> None:
        def fits(car: FileResult) -> bool:
            faults = [(name, most) for name, most in _LONGEST.items() if len(getattr(car, name)) > most]
            for name, most in faults:
                message = Message("import.too_long", "At most {most} characters fit here.", most=most)
                self.findings.refuse(message, car.source._replace(column=name, value=getattr(car, name)))
            return not faults

        for race in self.contents.rounds:
            race.results = list(filter(fits, race.results))
        self.contents.entrants = list(filter(fits, self.contents.entrants))

    def _use_former_names(self, names: Names, in_season: Collection[str]) -> None:
        """A former name may have passed to someone else. It has if the two meet in a race."""
        rounds: dict[str, set[int]] = {}
        cells: dict[str, Source] = {}
        for index, race in enumerate(self.contents.rounds if names.renamed else ()):
            for car in race.results:
                text = getattr(car, names.kind)
                rounds.setdefault(key_of(text), set()).add(index)
                cells.setdefault(key_of(text), car.source._replace(column=names.kind, value=text))
        for key, today in names.renamed.items():
            with_new_name = rounds.get(key_of(today), set())
            if names.find(key) or names.told(key) or with_new_name & rounds.get(key, set()):
                continue
            names.former[key] = today
            if key in cells and (with_new_name or today not in in_season):
                self.findings.ask(_spelling_question(NearMatch(names.kind, cells[key].value, (today,)), cells[key]))
            elif key in cells:
                message = Message(
                    "import.renamed", "The sheet is behind: {old} is now called {new}.", old=cells[key].value, new=today
                )
                self.findings.warn(message)

    def _refuse_joined_drivers(self) -> None:
        """Two spellings that mean one driver cannot both be in a race."""
        for race in self.contents.rounds:
            first: dict[str, FileResult] = {}
            for car in race.results:
                if first.setdefault(car.driver, car) is not car:
                    message = Message("import.driver_twice", "{name} is in one race twice.", name=car.driver)
                    self.findings.refuse(message, car.source)
            race.results = list(first.values())

    def _name_totals(self) -> None:
        """By its line where it can be, since two drivers may have been one name in the file."""
        on_line: dict[tuple[str, int | None], set[str]] = {}
        for car in self._everyone() if self.contents.totals or self.contents.adjustments else ():
            on_line.setdefault((car.source.sheet, car.source.line), set()).add(car.driver)

        def driver(text: str, source: Source) -> str:
            names = on_line.get((source.sheet, source.line), set())
            marked = next((name for name in names if len(names) == 1 and name.startswith(f"{text} (")), "")
            return text and (self.drivers.told(f"line {source.line}") or marked or self.drivers.meant(text) or text)

        contents = self.contents
        contents.totals = [
            replace(each, driver=driver(each.driver, each.source), team=self.teams.meant(each.team) or each.team)
            for each in contents.totals
        ]
        contents.adjustments = [
            replace(each, driver=self.drivers.resolve(driver(each.driver, each.source)))
            for each in contents.adjustments
        ]

    def join(self, text: str, name: str) -> None:
        """The file's driver `text` is the league's `name`."""
        self.drivers.join(text, name)
        for car in self._everyone():
            car.driver = name if car.driver == text else car.driver
            car.stands_in_for = name if car.stands_in_for == text else car.stands_in_for
        self._name_totals()

    def first_cell(self, kind: str, name: str) -> Source:
        return next((car.source for car in self._everyone() if getattr(car, kind) == name), NOWHERE)

    def ask_about_spellings(self, apart_from: Collection[str]) -> list[NearMatch]:
        """Asks about each new name that resembles another, and returns them."""
        matches = []
        for names in (self.drivers, self.teams):
            cars_of: dict[str, Counter[int]] = defaultdict(Counter)
            for index, race in enumerate(self.contents.rounds if names.new else ()):
                for car in race.results:
                    cars_of[getattr(car, names.kind)][index] += 1
            cells = names.cells | self._first_cells(names.kind) if names.new else {}
            for match in names.near_matches(cars_of, cells):
                if match.name not in apart_from:
                    matches.append(match)
                    self.findings.ask(_spelling_question(match, cells[match.name]))
        return matches

    def _first_cells(self, kind: str) -> dict[str, Source]:
        """Where the file's cars first have each name. A driver who is only listed takes nobody's points."""
        cells: dict[str, Source] = {}
        for column in (kind, "own_team" if kind == "team" else "stands_in_for"):
            for car in self._everyone() if kind == "team" else self.contents.results():
                if (name := getattr(car, column)) not in cells:
                    cells[name] = car.source._replace(column=column, value=name)
        return cells


def _spelling_question(match: NearMatch, cell: Source) -> Question:
    message = Message(
        "import.two_spellings",
        "Is “{name}” another spelling of {candidates}?",
        name=match.name,
        candidates=Listed(match.candidates, "or"),
    )
    new = (
        Message("import.new_driver", "A new driver")
        if match.kind == "driver"
        else Message("import.new_team", "A new team")
    )
    same = [(each, Message("import.same_as", "The same as {name}", name=each)) for each in match.candidates]
    return Question(f"{match.kind}s:{match.name}", message, (*same, (match.name, new)), (cell,))
