"""The points and totals that a file claims, against ours. A few differences are warnings; many are a question."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from league.models import Season
from league.selectors.rule_changes import say_value
from league.selectors.tables import Tables, tables
from league.services.changes import Actor
from league.services.seasons import change_rules
from races.imports.merging import implied_points
from races.imports.merging.cars import by_table, car_in_file, for_scoring
from races.imports.merging.decisions import Decisions
from races.imports.merging.statements import Statements, Subject
from races.imports.merging.three_way import Side
from races.imports.reading.contents import FileResult, FileRound, FileSeason, FileTotal
from races.imports.reading.remarks import Findings, Source
from rules.championship.points import Points
from rules.championship.ruleset import RuleSet
from rules.championship.scoring import Score, score_race, score_round
from rules.championship.settings import SETTINGS
from rules.championship.standings import Standing
from rules.messages import Listed, Message, SettingName

_ROUNDING = Fraction(1, 20)  # of an average, in a sheet that shows one decimal
_NAME = "points"
_KEPT = Subject("our points stand")


@dataclass(frozen=True, slots=True)
class Claim:
    """A figure in the file. It is a total if it has no round."""

    source: Source
    name: str
    theirs: Fraction
    ours: Points
    agrees: bool
    round: int | None = None

    @property
    def warning(self) -> Message:
        if self.round is None:
            return Message(
                "import.total_differs",
                "The file gives {name} {theirs}, but the results make {ours}. Ours stands.",
                name=self.name,
                theirs=self.theirs,
                ours=self.ours,
            )
        return Message(
            "import.points_differ",
            "The file gives {name} {theirs} in round {number}, but the result pays {ours}. Ours stands.",
            name=self.name,
            theirs=self.theirs,
            number=self.round,
            ours=self.ours,
        )


class Claims:
    """Checks a file's own points and totals.

    A figure is right if it fits the record, or the file's own results: a sheet may simply be behind.
    """

    def __init__(self, season: Season, contents: FileSeason, races: Sequence[tuple[FileRound, int]]) -> None:
        self.rules, self._contents = season.rules, contents
        self._tables = tables(season)
        self._numbers = {number for _, number in races}
        self.scored = [(number, *each) for race, number in races for each in _scored(race, number, self.rules)]
        self.of_races = list(self._race_points())
        self.season_totals_differ = False
        self.of_totals = list(self._totals())

    def _race_points(self) -> Iterator[Claim]:
        facts, names = self._tables.record.facts, self._tables.roster.drivers
        paid = {
            (each.number, names[score.car.driver].name): score.points
            for each in facts.rounds
            if each.number in self._numbers
            for score in score_round(facts, each)
        }
        for number, car, score in self.scored:
            if car.points is not None and (car.points or score.points):
                ours = paid.get((number, car.driver), score.points)
                source = car.points_source or car.source
                yield Claim(source, car.driver, car.points, ours, car.points in (ours, score.points), number)

    def _totals(self) -> Iterator[Claim]:
        # A driver who changed teams may have a line for each.
        claims: dict[tuple[str, str], list[FileTotal]] = {}
        for total in self._contents.totals:
            claims.setdefault((total.driver, "" if total.driver else total.team), []).append(total)
        standings, own = _standings(self._tables), self._own_points()
        for key, totals in claims.items():
            standing, last = standings.get(key) or Standing(0), totals[-1]
            margin = _ROUNDING if (self.rules.average if key[0] else self.rules.team_average) else 0
            claimed = (sum(each.points for each in totals), last.points)
            season = [standing.points, standing.gross]
            possible = [*season, *self._of_the_file(key, standing, own.get(key, {}))]
            agrees = any(-margin <= ours - theirs <= margin for ours in possible for theirs in claimed)
            self.season_totals_differ |= not any(
                -margin <= ours - theirs <= margin for ours in season for theirs in claimed
            )
            if last.points or standing.points:
                yield Claim(last.source, key[0] or key[1], last.points, standing.points, agrees)

    def _own_points(self) -> dict[tuple[str, str], dict[int, Points]]:
        teams = {line.driver.name: line.team.name for line in self._tables.drivers if line.team}
        own: dict[tuple[str, str], dict[int, Points]] = {}
        for number, car, score in self.scored if self._contents.totals else ():
            for key in ((car.driver, ""), ("", car.team or teams.get(car.driver, ""))):
                rounds = own.setdefault(key, {})
                rounds[number] = rounds.get(number, 0) + score.points
        return own

    def _of_the_file(self, key: tuple[str, str], standing: Standing, own: dict[int, Points]) -> Iterator[Points]:
        """A file may total only the rounds that it holds, net or gross, and lack what was changed in Pitwall."""
        how = self.rules.driver_total if key[0] else self.rules.team_total
        held = sum(cell.points for number, cell in standing.rounds.items() if number in self._numbers)
        best = sorted(own.values(), reverse=True)
        extra = sum(each.points for each in self._contents.adjustments if each.driver == key[0])
        for points in (held, sum(best), sum(best[: how.best]), standing.gross - standing.adjustment - held + sum(best)):
            yield from (points, points + extra, points + standing.adjustment)
        if how.average and best:
            yield Fraction(sum(best) + extra) / len(best)

    def warn(self, findings: Findings, apart_from: Collection[Claim] = ()) -> None:
        for claim in (*self.of_races, *self.of_totals):
            if not claim.agrees and claim not in apart_from:
                findings.warn(claim.warning, claim.source)

    def doubted(self) -> list[Claim]:
        """The wrong ones among any set of figures that is mostly wrong. One wrong figure alone is never that."""
        rounds: dict[int | None, list[Claim]] = {}
        for claim in self.of_races:
            rounds.setdefault(claim.round, []).append(claim)
        doubted = []
        for claims in (*rounds.values(), self.of_totals):
            wrong = [each for each in claims if not each.agrees]
            doubted += wrong if len(wrong) > max(1, len(claims) / 2) else []
        wrong = [each for each in self.of_races if not each.agrees]
        return doubted or (wrong if len(wrong) > max(1, len(self.of_races) / 2) else [])

    def implied(self, doubted: list[Claim]) -> tuple[str, object] | None:
        """A setting, and the value of it that the file implies."""
        rules, numbers = self.rules, {each.round for each in doubted if each.round}
        if numbers and 2 * len(numbers) <= len({each.round for each in self.of_races}):
            paid = {n: [(each.theirs, each.ours) for each in self.of_races if each.round == n] for n in numbers}
            found = {number: implied_points.multiplier_from(rules, number, paid[number]) for number in sorted(numbers)}
            return ("multipliers", {**rules.multipliers, **found}) if all(found.values()) else None
        placed = [(Fraction(rules.multiplier(n)), car, score.place) for n, car, score in self.scored if score.place]
        if numbers:
            table = implied_points.table_from_race_points(
                (place, car.points / times) for times, car, place in placed if times and car.points is not None
            )
        else:
            places: dict[str, dict[int, Fraction]] = {}
            for times, car, place in placed:
                held = places.setdefault(car.driver, {})
                held[place] = held.get(place, Fraction()) + times
            totals = {each.driver: each.points for each in self._contents.totals if each.driver}
            for each in self._contents.adjustments:
                totals[each.driver] = totals.get(each.driver, Fraction()) - each.points
            table = implied_points.table_from_totals([(places.get(name, {}), sum_) for name, sum_ in totals.items()])
        return ("points", table) if table and table != rules.points and not rules.points_by_starters else None


def _scored(race: FileRound, number: int, rules: RuleSet) -> Iterator[tuple[FileResult, Score]]:
    results = {car.driver: car for car in race.results}
    for table in by_table({name: car_in_file(car) for name, car in results.items()}).values():
        names = list(table)
        for score in score_race(for_scoring(table.values()), rules, number):
            yield results[names[score.car.driver]], score


def _standings(table: Tables) -> dict[tuple[str, str], Standing]:
    drivers = {(line.driver.name, ""): line.standing for line in table.drivers}
    return drivers | {("", line.team.name): line.standing for line in table.teams}


def has_claims(contents: FileSeason) -> bool:
    return bool(contents.totals) or any(car.points is not None for car in contents.results())


def check_claims(claims: Claims, season: Season, actor: Actor, statements: Statements, decisions: Decisions) -> bool:
    """Warns, or asks. True if the answer has changed the season's rules, so that the claims are to be checked again."""
    doubted = claims.doubted()
    implied = claims.implied(doubted) if doubted else None
    setting = f"{implied[0]}={SETTINGS[implied[0]].write(implied[1]).replace(' ', '')}" if implied else ""
    # Once told that ours stand, we ask again only if the file comes to imply something else.
    if doubted and statements.earlier.get(_KEPT) != setting:
        answer = _ask(doubted, implied, setting, claims.rules, decisions)
        if answer == Side.PITWALL:
            statements.latest[_KEPT] = setting
        elif answer:
            change_rules(season, dict([answer.split("=", 1)]), actor=actor)
            decisions.report.settings.append(answer)
            return True
        else:
            return False
    if doubted:
        message = Message("import.ours_stand", "The file's points mostly differ from ours, which stand as you chose.")
        decisions.findings.warn(message)
    claims.warn(decisions.findings, apart_from=set(doubted))
    return False


def _ask(
    doubted: list[Claim], implied: tuple[str, object] | None, setting: str, rules: RuleSet, decisions: Decisions
) -> str:
    first = doubted[0]
    message = Message(
        "import.points_mostly_differ",
        "The file's points mostly differ from ours. It gives {name} {theirs}, where {table} makes {ours}.",
        name=first.name,
        theirs=first.theirs,
        table=Listed(rules.points, "-"),
        ours=first.ours,
    )
    options: list[tuple[str, Message]] = [
        (Side.PITWALL, Message("import.keep_points", "Keep the season's rules, and take only the places"))
    ]
    if implied:
        value = say_value(SETTINGS[implied[0]], implied[1])
        label = Message(
            "import.adopt_setting", "Change {setting} to {value}", setting=SettingName(implied[0]), value=value
        )
        options.insert(0, (setting, label))
    return decisions.ask(_NAME, message, options, cells=[each.source for each in doubted])
