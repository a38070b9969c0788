"""Merging each of a file's races into its round: the calendar's details, and then the result."""

from collections.abc import Iterable, Iterator
from typing import Any, cast

from league.models import Round
from league.services.calendar import RoundDetails, add_round, update_round
from league.sheets.words import fold
from league.track_names import spellings
from races.imports.merging.baseline import BaselineKeeper, KnownRound, heading_of
from races.imports.merging.cars import Cars, describe, detail, renamed
from races.imports.merging.decisions import Decisions
from races.imports.merging.equivalents import in_the_records_terms
from races.imports.merging.likeness import are_near
from races.imports.merging.results import MergedResult, merge_result
from races.imports.merging.three_way import UNKNOWN, Changed, Side, compare
from races.imports.places import warn_of_skipped_places
from races.imports.reading.contents import FileRound
from races.imports.reading.remarks import Question
from races.imports.recording import Recorder
from races.imports.report import Difference, Effect, dated
from rules.championship.settings import MAX_ROUNDS
from rules.errors import RuleError
from rules.messages import Message, SettingName

_HEADINGS = {
    "name": Message("import.heading_name", "Name"),
    "circuit": Message("import.heading_circuit", "Circuit"),
    "date": Message("import.heading_date", "Date"),
}


class RoundMerge:
    """`handed_over` maps a driver to the new name that takes their results.

    While a question about the file is open, the merge is `tentative`: it writes only to find faults, and asks nothing.
    """

    def __init__(
        self,
        recorder: Recorder,
        decisions: Decisions,
        keeper: BaselineKeeper,
        handed_over: dict[str, str],
        *,
        is_workbook: bool,
    ) -> None:
        self.recorder, self.decisions, self.keeper, self.season = recorder, decisions, keeper, recorder.season
        self._handed_over, self._is_workbook = handed_over, is_workbook
        self.tentative = decisions.blocked
        self.transfers: dict[tuple[int, str], str] = {}  # the team for a new car, by round and driver

    def add_round(self, race: FileRound, number: int, highest: int) -> KnownRound | None:
        """None if the calendar has no room for it. `highest` is the last round that the file has results for."""
        given = cast("RoundDetails", {name: getattr(race, name) for name in _HEADINGS if getattr(race, name)})
        planned = not race.results and bool(race.date or race.month_and_day)
        try:
            round_ = add_round(self.season, number, actor=self.recorder.actor, planned=planned, **given)
            self.recorder.added_rounds.add(round_.pk)
            return KnownRound(round_)
        except RuleError as refusal:
            if refusal.field == "number" and not race.results:
                message = Message(
                    "import.no_room",
                    "Races still to come are left out where {setting} has no room for them.",
                    setting=SettingName("max_races"),
                )
                self.decisions.findings.warn(message, race.source)
            elif refusal.field == "number" and highest <= MAX_ROUNDS:
                self._ask_for_room(race, highest)
            else:
                self.decisions.findings.refuse(refusal.message, race.source)
        return None

    def _ask_for_room(self, race: FileRound, highest: int) -> None:
        message = Message(
            "import.too_many_rounds",
            "The file goes up to round {highest}, but {setting} is {most}.",
            highest=highest,
            setting=SettingName("max_races"),
            most=self.season.rules.max_races,
        )
        option = str(highest), Message("import.allow_races", "Raise it to {most}", most=highest)
        self.decisions.findings.ask(Question("settings:max_races", message, (option,), (race.source,)))

    def merge(self, race: FileRound, known: KnownRound, in_file: Cars) -> Effect:
        """Leaves the merged result in `known.stored`."""
        name, report = f"round-{known.number}", self.decisions.report
        winner = Side.REPLACE if self.tentative else self.decisions.winner(name)
        stored = self._handed(known.stored)
        known.brought = self._handed(known.brought)
        theirs = in_the_records_terms(in_file, stored, self.season.rules)
        # An empty column takes a result back only where a file has brought one.
        if in_file or known.brought:
            baseline = in_the_records_terms(self._handed(known.baseline_for(in_file)), stored, self.season.rules)
            merged = merge_result(baseline, stored, theirs, winner)
        else:
            merged = MergedResult(stored, behind=set(stored))
        # As the file would have it, with all that it is silent on.
        offered = {driver: stored.get(driver, {}) | car for driver, car in theirs.items()}
        conflicts = list(self._differences(known, stored, offered, merged.conflicts))
        if not self._is_workbook:
            conflicts += self._merge_heading(race, known, winner)
        if conflicts and not self.tentative and winner is not Side.REPLACE:
            self._ask(race, known, conflicts, removes=merged.conflicts <= stored.keys() - theirs.keys())
        if winner is not Side.REPLACE:
            report.behind += self._differences(known, stored, offered, merged.behind - merged.conflicts)
        self.keeper.hold(known, heading_of(race), in_file)
        if not self._is_workbook:
            self._give_teams(known, merged.cars, merged.cars.keys() - stored.keys())
        if race.results and not self.tentative:
            warn_of_skipped_places(merged.cars, known.number, self.decisions.findings)
        return self._record(race, known, merged.cars)

    def _handed(self, cars: Cars) -> Cars:
        return renamed(cars, lambda name: self._handed_over.get(name, name)) if self._handed_over else cars

    def _give_teams(self, known: KnownRound, cars: Cars, new: set[str]) -> None:
        """A new car with no team races for the one that the season knows: a stand-in, for the absent driver's."""
        entered_for = self.recorder.naming.entered_for
        for driver in new:
            if team := detail(cars[driver], "team") or entered_for.get(detail(cars[driver], "stands_in_for") or driver):
                cars[driver]["team"] = team
        moved = {driver: cars[driver] for driver in new if (known.number, driver) in self.transfers}
        cars |= {driver: car | {"team": self.transfers[known.number, driver]} for driver, car in moved.items()}
        self.decisions.report.behind += self._differences(known, cars, moved, moved)

    def _record(self, race: FileRound, known: KnownRound, cars: Cars) -> Effect:
        before = known.stored
        if cars == before:
            return Effect.UNCHANGED
        self.recorder.record(known.round, before, cars, race)
        known.stored = cars
        if before:
            changed = {driver for driver in {*before, *cars} if before.get(driver) != cars.get(driver)}
            self.decisions.report.changes += self._differences(known, before, cars, changed)
        if any("team" in car for car in cars.values()):
            for car in race.results:
                if car.driver not in before and "team" not in cars.get(car.driver, {"team": ""}):
                    message = Message(
                        "import.no_team", "{driver} has no team, so no team scores for this car.", driver=car.driver
                    )
                    self.decisions.findings.warn(message, car.source._replace(column="", value=""))
        return Effect.REPLACED if before else Effect.ADDED

    def _differences(
        self, known: KnownRound, before: Cars, after: Cars, drivers: Iterable[str]
    ) -> Iterator[Difference]:
        def place(driver: str) -> tuple[bool, int, str]:
            found = (after.get(driver) or before[driver])["ending"].place
            return not found, found or 0, driver

        key, game = self.decisions.key(f"round-{known.number}"), self.season.game
        for driver in sorted(drivers, key=place):
            ours, theirs = before.get(driver), after.get(driver)
            sides = describe(ours, theirs, game), describe(theirs, ours, game)
            yield Difference(key, known.round.heading, driver, *sides)

    def _ask(self, race: FileRound, known: KnownRound, conflicts: list[Difference], *, removes: bool) -> None:
        number = known.number
        if removes and all(isinstance(each.who, str) for each in conflicts):
            message = Message(
                "import.would_remove", "The file lacks results that Pitwall has for round {number}.", number=number
            )
            options = [
                (Side.PITWALL, Message("import.keep_results", "Keep them")),
                (Side.FILE, Message("import.remove_results", "Remove them")),
            ]
            self.decisions.ask(f"round-{number}", message, options, differences=conflicts, cells=[race.source])
            return
        message = Message(
            "import.conflict", "Round {number} was changed both in Pitwall and in the file.", number=number
        )
        if not known.brought:
            message = Message(
                "import.conflict_with_typed", "Pitwall already has round {number}, and the file differs.", number=number
            )
        drivers = {each.who for each in conflicts}
        cells = [car.source for car in race.results if car.driver in drivers] or [race.source]
        self.decisions.ask(f"round-{number}", message, differences=conflicts, cells=cells)

    def _merge_heading(self, race: FileRound, known: KnownRound, winner: Side | None) -> list[Difference]:
        """Returns the conflicts."""
        round_, report = known.round, self.decisions.report
        taken: dict[str, Any] = {}
        conflicts = []
        for name, label in _HEADINGS.items():
            ours, theirs = str(getattr(round_, name) or ""), str(getattr(race, name) or "")
            changed = _heading_changed(name, ours, theirs, known, is_run=bool(race.results))
            sides = (dated(ours), dated(theirs)) if name == "date" else (ours, theirs)
            difference = Difference(self.decisions.key(f"round-{known.number}"), round_.heading, label, *sides)
            conflicts += [difference] if changed is Changed.IN_BOTH else []
            if changed.goes_to_file(winner):
                taken[name] = getattr(race, name)
                report.changes += [difference] if ours else []
            elif changed is Changed.IN_PITWALL:
                report.behind.append(difference)
        if taken:
            try:
                update_round(round_, actor=self.recorder.actor, **taken)
            except RuleError as refusal:
                self.decisions.findings.refuse(refusal.message, race.source)
        return conflicts

    def leave_cancelled(self, round_: Round) -> None:
        cancelled, run = Message("import.cancelled", "Cancelled"), Message("import.run", "Run")
        title = round_.given_title or round_.heading
        self.decisions.report.behind.append(Difference("", round_.heading, title, cancelled, run))


def _heading_changed(name: str, ours: str, theirs: str, known: KnownRound, *, is_run: bool) -> Changed:
    """The calendar keeps its own spelling. With no baseline, only a blank or a planned date gives way."""
    round_, brought = known.round, known.heading.get(name, UNKNOWN)
    titles = [*map(fold, spellings(round_.given_title or str(round_)))]  # the same whoever imports
    if not theirs or (name != "date" and fold(theirs) in (*map(fold, spellings(ours)), *titles)):
        return Changed.NOWHERE
    is_near = name != "date" and any(are_near(fold(theirs), title) for title in titles)
    if brought is not UNKNOWN and not brought.startswith("--"):
        changed = compare(brought, ours, theirs)
        return Changed.NOWHERE if changed is Changed.IN_PITWALL and is_near else changed
    if ours == theirs or is_near:
        return Changed.NOWHERE
    return Changed.IN_FILE if not ours or (name == "date" and is_run and not known.stored) else Changed.IN_PITWALL
