"""Who has answered a round, who is silent, and whether there is a car for everyone."""

from dataclasses import dataclass

from django.db.models import F

from league.models import Driver, Round
from league.names import alphabetical
from league.selectors.line_ups import cars_at_a_table
from league.selectors.sheets import race_sheet
from rules.championship.terms import Role, Term
from rules.messages import Day, Listed, Message, Plural


class Answer(Term):
    YES = "yes", Message("answer.yes", "yes")
    NO = "no", Message("answer.no", "no")
    MAYBE = "maybe", Message("answer.maybe", "maybe")

    @property
    def coming(self) -> bool | None:
        """The answer as `Attendance` stores it."""
        return None if self is Answer.MAYBE else self is Answer.YES

    @classmethod
    def of(cls, coming: bool | None) -> "Answer":
        return next(each for each in cls if each.coming is coming)


@dataclass(frozen=True)
class RoundAnswers:
    """A round's answers, each list in the order of answering. Drivers who may not start are in none of them."""

    round: Round
    yes: list[Driver]
    no: list[Driver]
    maybe: list[Driver]
    silent: list[Driver]  # regulars only, by name: nobody waits to hear from an alternate or a guest
    waiting: list[Driver]  # those of `yes` for whom there is no car
    may_answer: list[Driver]  # all who may start, until they have a grid slot or a result
    expected: int  # cars in the line-up, which counts on a regular until they say no
    room: int  # cars that the round's tables hold
    is_open: bool  # whether it still takes answers

    def of(self, driver: Driver) -> Answer | None:
        lists = {Answer.YES: self.yes, Answer.NO: self.no, Answer.MAYBE: self.maybe}
        return next((answer for answer, drivers in lists.items() if driver in drivers), None)

    @property
    def with_a_car(self) -> list[Driver]:
        return [driver for driver in self.yes if driver not in self.waiting]

    @property
    def is_overfull(self) -> bool:
        """Whether the organiser has to choose between another table and a waiting list."""
        return self.is_open and (self.expected if self.round.waiting_list else self.wanting) > self.room

    @property
    def wanting(self) -> int:
        """How many cars it would take to leave nobody out."""
        return self.expected + len(self.waiting)

    @property
    def counts(self) -> Message:
        """Such as "8 yes, 2 no, 2 silent"."""
        counts = {"yes": len(self.yes), "no": len(self.no), "silent": len(self.silent)}
        if self.maybe:
            counts["maybe"] = len(self.maybe)
            return Message("answers.counts_with_maybe", "{yes} yes, {no} no, {maybe} maybe, {silent} silent", **counts)
        return Message("answers.counts", "{yes} yes, {no} no, {silent} silent", **counts)

    def reminder(self, url: str) -> Message | None:
        """A text for the chat that names the silent, if any are. It never holds the venue."""
        if not (self.is_open and self.silent):
            return None
        return Plural(
            "answers.reminder",
            "{league}, {round}: {counts}. {names}, are you coming? Answer here: {url}",
            "{league}, {round}: {counts}. {names}, are you coming? Answer here: {url}",
            count=len(self.silent),
            league=self.round.season.league.name,
            round=_occasion(self.round),
            counts=self.counts,
            names=Listed([driver.name for driver in self.silent], ","),
            url=url,
        )


def round_answers(round_: Round) -> RoundAnswers:
    sheet = race_sheet(round_.season, round_.number)
    facts = sheet.record.facts
    fit = {car.driver.pk: car.driver for car in sheet.everyone if car.may_start}
    rows = round_.attendances.filter(driver__in=fit).order_by(F("answered_at").asc(nulls_first=True), "pk")
    said = dict(rows.values_list("driver", "coming"))
    yes, no, maybe = ([fit[pk] for pk, coming in said.items() if coming is each] for each in (True, False, None))
    cars = {car.driver for table in sheet.tables for car in table.starters}
    raced = {car.driver for table in sheet.tables if table.has_result for car in table.drivers}
    asked = (
        entry.driver
        for entry in facts.entries_for(round_.number)
        if entry.role is Role.REGULAR and (entry.replaces is None or entry.replaces not in fit)
    )
    silent = sorted((fit[pk] for pk in asked if pk in fit and pk not in said), key=lambda d: alphabetical(d.name))
    goes_ahead = not round_.season.closed and round_.state != Round.State.CANCELLED
    return RoundAnswers(
        round_,
        yes,
        no,
        maybe,
        silent,
        waiting=[driver for driver in yes if driver not in cars],
        may_answer=[car.driver for car in sheet.everyone if car.may_start and not car.grid and car.driver not in raced],
        expected=len(cars),
        room=cars_at_a_table(facts) * len(sheet.tables),
        is_open=goes_ahead and not all(table.has_result for table in sheet.tables),
    )


def _occasion(round_: Round) -> Message:
    if round_.date is None:
        return round_.message
    day = Day(round_.date.isoformat(), with_weekday=True)
    return Message("answers.round_on", "round {round} on {day}", round=round_.number, day=day)
