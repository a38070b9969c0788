"""The facts that an exported workbook holds beside its results. Importing them again changes nothing."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from django.db.models import Q, QuerySet
from django.utils import timezone

from league.errors import ConflictError
from league.models import Accident, Adjustment, Driver, Entry, Fact, Race, Roll, Round, Spend, Team, Vote
from league.selectors.facts import league_state
from league.services import rows
from league.services.calendar import table_of
from league.services.changes import change
from league.services.checks import check_season
from league.services.entries import set_opening
from league.services.results import report_ending
from races.imports.plan import Plan
from races.imports.reading.findings import Remark
from races.imports.reading.record import CellError, Item, Record
from races.imports.recording import Recorder
from rules.championship.accidents import Harm
from rules.championship.facts import Opening
from rules.championship.terms import Game, OptionalRule, PointKind, Role, Session, Skill, VoteKind
from rules.errors import RuleError
from rules.games import engine_for
from rules.numbers import as_decimal

F = TypeVar("F", bound=Fact)
T = TypeVar("T")
_SHEETS_WITH_NAMES = ("Field", "Colours", "Adjustments", "Spends", "Accidents", "Dice", "Votes")
_NOT_EXPORTED = ("rolled_by", "rolled_at", "source")


def name_everyone(record: Record, plan: Plan) -> None:
    """Those without a result must be among the plan's names too."""
    for sheet in _SHEETS_WITH_NAMES:
        for item in record.items(sheet):
            driver = plan.drivers.resolve(item.text("driver"))
            plan.teams.resolve(item.text("team"))
            if item.text("player"):
                plan.players[driver] = item.text("player")


class Restorer:
    def __init__(self, record: Record, recorder: Recorder) -> None:
        self.record, self.recorder = record, recorder
        self.log, self.season, self.plan = recorder.log, recorder.season, recorder.plan
        self._numbers: Counter[object] = Counter()

    def before_results(self) -> None:
        self._each("Colours", self._colour)
        self._each("Field", self._entry)
        self._each("Calendar", self._round)
        figures = self.record.pairs("Game figures", "figure")
        if figures:
            engine_for(Game(self.season.game)).figures(figures)
        self.log.update(self.season, overrides=figures)

    def after_results(self) -> None:
        """The workbook speaks for the rounds that it has results for, and for any other race that it mentions."""
        held = self.season.rounds.filter(number__in=[race.number for race in self.plan.reading.rounds])
        adjustments = self.season.adjustments.filter(Q(round=None) | Q(round__in=held))
        self._replace("Adjustments", self._adjustment, adjustments)
        self._replace("Votes", self._vote, self.season.votes.filter(Q(after_round=None) | Q(after_round__in=held)))
        self._replace("Spends", self._spend, Spend.objects.filter(race__round__in=held))
        self._replace("Accidents", self._accident, Accident.objects.filter(race__round__in=held))
        self._each("Races", self._ending)
        self._replace("Dice", self._roll, Roll.objects.filter(race__round__in=held))
        self._each("Opening", self._opening_reader())
        self.log.update(self.season, calendar_complete=self._calendar_complete())
        if self.record.about.get("closed") == "yes":
            self.log.update(self.season, closed=True)
        if not self.plan.reading.findings.blocked:
            check_season(self.season)

    def _calendar_complete(self) -> bool:
        """A workbook that does not say is complete if its last round was planned."""
        if said := self.record.about.get("calendar_complete"):
            return said == "yes"
        last = self.season.rounds.order_by("number").last()
        return last is not None and last.planned

    def _each(self, sheet: str, read: Callable[[Item], T]) -> list[T]:
        done = []
        for item in self.record.items(sheet):
            try:
                with change(self.season, self.log.actor, ""):  # so that one bad row leaves the others to be checked
                    done.append(read(item))
            except RuleError as refusal:
                error = refusal if isinstance(refusal, CellError) else item.error(_reason(refusal))
                self.plan.reading.findings.problems.append(error.remark)
        return done

    def _replace(self, sheet: str, read: Callable[[Item], F], stored: QuerySet[F]) -> None:
        def checked(item: Item) -> F:
            fact = read(item)
            rows.validate(fact, rows.columns(type(fact)))
            return fact

        wanted = self._each(sheet, checked)
        for link in ("race_id", "round_id", "after_round_id"):
            mentioned = {getattr(fact, link, None) for fact in wanted} - {None}
            if mentioned:
                stored |= stored.model.objects.filter(**{f"{link}__in": mentioned})
        if _contents(stored) != _contents(wanted):
            try:
                with change(self.season, self.log.actor, ""):
                    self.log.delete_all(stored)
                    self.log.create_all(wanted)
            except RuleError as refusal:
                self.plan.reading.findings.problems.append(Remark(_reason(refusal), sheet=sheet))

    def _driver(self, item: Item, column: str = "driver") -> Driver:
        return item.read(column, lambda text: self.recorder.drivers.get(self.plan.drivers.meant(text)), "a driver")

    def _team(self, item: Item, column: str = "team") -> Team:
        return item.read(column, lambda text: self.recorder.teams.get(self.plan.teams.meant(text)), "a team")

    def _subjects(self, item: Item) -> dict[str, Driver | Team | None]:
        driver = self._driver(item) if item.text("driver") else None
        return {"driver": driver, "team": self._team(item) if item.text("team") else None}

    def _known_round(self, item: Item, column: str) -> Round:
        round_ = self.season.rounds.filter(number=item.whole(column)).first()
        if round_ is None:
            raise item.error("There is no such round on the calendar.", column)
        return round_

    def _after_round(self, item: Item) -> Round | None:
        return self._known_round(item, "after_round") if item.text("after_round") else None

    def _race(self, item: Item) -> Race:
        return table_of(self._known_round(item, "round"), item.whole("table"), actor=self.log.actor)

    def _count(self, *key: object) -> int:
        self._numbers[key] += 1
        return self._numbers[key]

    def _colour(self, item: Item) -> None:
        """A team that the league already has keeps its own."""
        team = self._team(item)
        if self.plan.teams.is_new(team.name):
            self.log.update(team, colour=item.text("colour").lower())

    def _entry(self, item: Item) -> None:
        driver = self._driver(item)
        if self.plan.drivers.is_new(driver.name):
            replaces = self._driver(item, "replaces") if item.text("replaces") else None
            self.log.update(driver, skill=item.one_of("skill", Skill), replaces=replaces)
        values = {"team": self._subjects(item)["team"], "role": item.one_of("role", Role), "ranked": item.yes("ranked")}
        if entry := self.season.entries.filter(driver=driver).first():
            self.log.update(entry, **values)
        else:
            self.log.create(Entry(season=self.season, driver=driver, **values))

    def _round(self, item: Item) -> None:
        values = {
            "name": item.text("race"),
            "circuit": item.text("circuit"),
            "date": item.date("date"),
            "time": item.time("time"),
            "state": item.one_of("state", Round.State),
            "planned": item.yes("planned"),
            "run_after": item.whole_or_none("run_after"),
            "run_turn": item.whole_or_none("run_turn") or 0,
        }
        number = item.whole("round")
        round_ = self.season.rounds.filter(number=number).first()
        if round_ is None:
            self.log.create(Race(round=self.log.create(Round(season=self.season, number=number, **values))))
        elif any(race.number == number for race in self.plan.reading.rounds) or not round_.results.exists():
            self.log.update(round_, **values)

    def _ending(self, item: Item) -> None:
        race = self._race(item)
        report_ending(race, actor=self.log.actor, stopped=item.yes("stopped"), restarts=item.whole("restarts"))
        if race.has_result and item.text("source") == Race.Source.SIMULATED:
            self.log.update(race, source=Race.Source.SIMULATED)

    def _adjustment(self, item: Item) -> Adjustment:
        return Adjustment(
            season=self.season,
            round=self._after_round(item),
            points=as_decimal(item.points("points")),
            reason=item.text("reason"),
            **self._subjects(item),
        )

    def _vote(self, item: Item) -> Vote:
        return Vote(
            season=self.season,
            rule=item.one_of("rule", OptionalRule),
            driver=self._driver(item) if item.text("driver") else None,
            ayes=item.whole("ayes"),
            electorate=item.whole("electorate"),
            after_round=self._after_round(item),
            kind=item.one_of("kind", VoteKind) if item.text("kind") else VoteKind.CAST,
        )

    def _spend(self, item: Item) -> Spend:
        race, kind, driver = self._race(item), item.one_of("kind", PointKind), self._driver(item)
        team = self._team(item) if kind is PointKind.TEAM else None
        return Spend(race=race, kind=kind, driver=driver, team=team, number=self._count(race, kind, driver))

    def _accident(self, item: Item) -> Accident:
        return Accident(
            race=self._race(item),
            driver=self._driver(item),
            session=item.one_of("session", Session),
            first_roll=item.whole("first_roll"),
            second_roll=item.whole_or_none("second_roll"),
            harm=item.one_of("harm", Harm),
            fate=item.text("fate"),
            first_lap=item.yes("first_lap"),
            **_dice(item),
        )

    def _roll(self, item: Item) -> Roll:
        race, subjects = self._race(item), self._subjects(item)
        number = self._count(race, *subjects.values())
        return Roll(race=race, number=number, value=item.whole("value"), **subjects, **_dice(item))

    def _opening_reader(self) -> Callable[[Item], None]:
        """Figures that the league's own earlier seasons already give stay derived from them."""
        state = league_state(self.season, 0)

        def read(item: Item) -> None:
            is_driver = item.one_of("kind", ("driver", "team")) == "driver"
            who = self._driver(item, "name") if is_driver else self._team(item, "name")
            opening = Opening(
                two_years_ago=item.points("two_years_ago"),
                last_year=item.points("last_year"),
                owed=item.points("owed"),
                last_rank=item.whole_or_none("last_rank"),
                injured=item.yes("injured"),
            )
            if opening != (state.driver_opening(who.pk) if is_driver else state.team_opening(who.pk)):
                set_opening(self.season, who, opening, actor=self.log.actor)

        return read


def _dice(item: Item) -> Mapping[str, object]:
    return {"typed": item.yes("typed"), "rolled_at": timezone.now()}


def _contents(facts: Iterable[Fact]) -> Counter[frozenset[tuple[str, object]]]:
    snapshots = map(rows.snapshot, facts)
    return Counter(frozenset(pair for pair in each.items() if pair[0] not in _NOT_EXPORTED) for each in snapshots)


def _reason(refusal: RuleError) -> str:
    return (
        "A value here is out of range, or repeats another row." if isinstance(refusal, ConflictError) else str(refusal)
    )
