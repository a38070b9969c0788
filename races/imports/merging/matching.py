"""Which round of the season each of a file's races is. Where the evidence does not settle it, the import asks."""

import datetime
from collections.abc import Callable, Iterator, Sequence
from itertools import count, groupby

from league.models import Round
from races.imports.merging.baseline import KnownRound
from races.imports.merging.decisions import Decisions
from races.imports.merging.likeness import TOO_MANY_FOR_CHANCE, Likeness, Pairing
from races.imports.merging.three_way import Side
from races.imports.reading.contents import FileRound
from races.imports.report import dated
from rules.messages import Message

SAME, NEAR, OTHER = Likeness.SAME, Likeness.NEAR, Likeness.OTHER
LEAVE_OUT = "none"  # as the answer to "which round?"
# Strongest first. Each finds the rounds that a race without a number may be.
_EVIDENCE: tuple[Callable[[Pairing], bool], ...] = (
    lambda each: each.date is SAME and each.name in (SAME, NEAR),
    lambda each: each.date is SAME and (each.name is not OTHER or each.result is SAME or not each.played),
    lambda each: each.name is SAME and (each.date is not OTHER or not each.played),
    lambda each: each.name is NEAR and (not each.played or (each.date is not OTHER and each.resembles)),
    lambda each: each.same_beyond_chance,
)


def race_name(race: FileRound, position: int) -> Message | str:
    """What the file calls it."""
    if race.title or race.date:
        return race.title or dated(str(race.date))
    if race.number:
        return Message("import.race_numbered", "round {number}", number=race.number)
    return race.source.column or Message("import.race_at", "race {position}", position=position)


class RoundMatcher:
    """Finds the round of the calendar that each race of a file belongs to.

    `numbers` has each race's round by its index in the file. A race that is left out, or asked about, has none.
    """

    def __init__(self, races: dict[int, FileRound], calendar: Sequence[KnownRound], decisions: Decisions) -> None:
        self.races, self.decisions = races, decisions
        self.calendar = {known.number: known for known in calendar}
        self.numbers: dict[int, int] = {}
        self._dealt_with: set[int] = set()
        self._pairings: dict[tuple[int, int], Pairing] = {}
        self._order = list(races)
        if all(race.date and not race.number for race in races.values()):
            self._order.sort(key=lambda index: races[index].date or datetime.date.min)

    def match(self) -> dict[int, int]:
        for index in self._open():
            self._as_told(index)
        for index in self._open():
            self._by_number(index)
        for test in _EVIDENCE:
            self._by_evidence(test)
        if len(self.races) == 1:
            for index in self._open():
                self._alone(index)
        else:
            self._by_place_in_the_file()
        return self.numbers

    def _open(self) -> list[int]:
        return [index for index in self._order if index not in self._dealt_with]

    def _beside(self, index: int, number: int) -> Pairing:
        if (index, number) not in self._pairings:
            self._pairings[index, number] = Pairing(self.races[index], self.calendar[number])
        return self._pairings[index, number]

    def _unmatched(self, index: int) -> list[Pairing]:
        taken = set(self.numbers.values())
        return [self._beside(index, number) for number in self.calendar if number not in taken]

    def _free_numbers(self) -> Iterator[int]:
        """Rounds still to run, postponed ones last, and then those past the end of the calendar."""
        waiting = (each for each in self.calendar.values() if not (each.stored or each.cancelled))
        in_turn = sorted(waiting, key=lambda each: each.round.state == Round.State.POSTPONED)
        taken = set(self.numbers.values())
        yield from (each.number for each in in_turn if each.number not in taken)
        yield from count(max([*self.calendar, *taken], default=0) + 1)

    def _give(self, index: int, number: int | None) -> None:
        self._dealt_with.add(index)
        if number in self.numbers.values():
            message = Message("import.round_twice", "The file gives round {number} twice.", number=number or 0)
            self.decisions.findings.refuse(message, self.races[index].source)
        elif number:
            self.numbers[index] = number

    def _as_told(self, index: int) -> None:
        answer = self.decisions.answer(f"race-{index + 1}")
        if answer == LEAVE_OUT or (answer.isascii() and answer.isdigit() and len(answer) < 5 and int(answer)):
            self._give(index, None if answer == LEAVE_OUT else int(answer))

    def _ask(self, index: int, doubts: Sequence[Pairing], own_number: int | None = None) -> None:
        """A race that is still to come changes no score, so it is left out instead. So is one not yet understood."""
        race = self.races[index]
        self._dealt_with.add(index)
        if not race.results or self.decisions.findings.questions:
            return
        if own_number and self.decisions.winner(f"race-{index + 1}") is Side.FILE:
            self._give(index, own_number)
            return
        options = {str(each.known.number): round_option(each.known) for each in doubts}
        free = own_number if own_number and str(own_number) not in options else next(self._free_numbers())
        options.setdefault(str(free), Message("import.as_new_race", "Another race, as round {number}", number=free))
        name = race_name(race, index + 1)
        message = Message("import.which_round", "Which round of the season is the file's {race}?", race=name)
        self.decisions.ask(f"race-{index + 1}", message, list(options.items()), cells=[race.source])

    def _by_number(self, index: int) -> None:
        number = self.races[index].number
        if number is None:
            return
        rounds = self._unmatched(index)
        # A sheet may count its races otherwise than the calendar does, as an earlier answer has settled.
        as_before = (each for each in rounds if each.known.heading.get("number") == number != each.known.number)
        known = self.calendar.get(number)
        is_not_its_own = known is None or known.cancelled or known.heading.get("number", number) != number
        before = next((each for each in as_before if (each.resembles or is_not_its_own) and not each.contradicts), None)
        if before:
            self._give(index, before.known.number)
            return
        if number in self.numbers.values():
            if any(self.races[other].number == number for other in self.numbers):
                self._give(index, number)
            return
        own = self._beside(index, number) if number in self.calendar else None
        if doubts := self._doubts_about_number(own, [each for each in rounds if each is not own]):
            self._ask(index, doubts, number)
        else:
            self._give(index, number)

    def _doubts_about_number(self, own: Pairing | None, others: list[Pairing]) -> list[Pairing]:
        if own and (own.named_or_dated or own.result is SAME):
            return []
        if own is None or not own.played:
            # A second visit to a circuit is no doubt. A calendar that has this race somewhere else is.
            elsewhere = [each for each in others if own and own.contradicts and each.named_or_dated and not each.played]
            elsewhere += [each for each in others if each.named_or_dated and each.date is SAME and each.resembles]
            return [*([own] if own else []), *elsewhere] if elsewhere or (own and own.known.cancelled) else []
        elsewhere = [each for each in others if (own.contradicts and each.named_or_dated) or each.same_beyond_chance]
        another_race = own.name is OTHER and own.date is OTHER and not own.resembles
        return [own, *elsewhere] if elsewhere or another_race else []

    def _by_evidence(self, test: Callable[[Pairing], bool]) -> None:
        """Races that fit the same rounds, such as two visits to one circuit, take them in turn."""
        rivals: dict[tuple[int, ...], list[int]] = {}
        for index in self._open():
            fits = [each for each in self._unmatched(index) if test(each)]
            same = [each for each in fits if each.result is SAME]
            if fits := same if len(same) == 1 < len(fits) else fits:
                rivals.setdefault(tuple(each.known.number for each in fits), []).append(index)
        for numbers, indexes in sorted(rivals.items(), key=lambda pair: len(pair[0])):
            rounds = [self.calendar[number] for number in numbers if number not in self.numbers.values()]
            played = [each for each in rounds if each.stored]
            if len(rounds) > 1 and played and len(indexes) <= len(played) and len(indexes) < len(rounds):
                if len(self.races) == 1:
                    self._ask(indexes[0], [self._beside(indexes[0], each.number) for each in rounds])
                continue  # among others, its place in the file may tell
            if len(rounds) == 1 < len(indexes):
                indexes.sort(key=lambda index: self._beside(index, rounds[0].number).result is not SAME)
            for index, known in zip(indexes, rounds, strict=False):
                self._give(index, known.number)

    def _alone(self, index: int) -> None:
        """A single race that nothing has placed is the next one, unless it may be one that has been run."""
        played = [each for each in self._unmatched(index) if each.known.stored]
        latest = played[-1] if played else None
        if latest and latest.result is SAME and not latest.contradicts:
            self._give(index, latest.known.number)
            message = Message(
                "import.same_result",
                "Round {number} has this very result. If it is a new race, choose its round.",
                number=latest.known.number,
            )
            self.decisions.findings.warn(message)
        elif doubts := [each for each in played if _may_be_corrected(each, is_latest=each is latest)]:
            self._ask(index, doubts)
        else:
            self._give(index, next(self._free_numbers()))

    def _by_place_in_the_file(self) -> None:
        for index in self._open():
            self._by_same_result(index)
        runs = [(done, list(run)) for done, run in groupby(self._order, self._dealt_with.__contains__)]
        for at, (done, run) in enumerate(runs):
            if not done:
                before = [self.numbers[each] for _, earlier in runs[:at] for each in earlier if each in self.numbers]
                after = [self.numbers[each] for _, later in runs[at + 1 :] for each in later if each in self.numbers]
                self._between(run, before[-1] if before else None, after[0] if after else None)

    def _by_same_result(self, index: int) -> None:
        """In a small field an order comes round again, so the round must also keep the file's races in their order."""
        at = self._order.index(index)
        floor = max((self.numbers.get(each, 0) for each in self._order[:at]), default=0)
        for each in self._unmatched(index):
            skipped = [known for known in self.calendar.values() if floor < known.number < each.known.number]
            waiting = sum(other not in self._dealt_with for other in self._order[:at])
            in_step = each.known.number > floor and sum(not known.cancelled for known in skipped) == waiting
            if in_step and each.result is SAME and not each.contradicts:
                self._give(index, each.known.number)
                return

    def _between(self, run: list[int], before: int | None, after: int | None) -> None:
        """Races in a row take the rounds that lie between their neighbours in the file."""
        gap = [
            each.known
            for each in self._unmatched(run[0])
            if (before or 0) < each.known.number and (after is None or each.known.number < after)
            if each.played or not each.known.cancelled
        ]
        if after and not before:
            gap = gap[-len(run) :]
        anchored, fits = bool(before or after), not after or len(gap) == len(run)
        for index, known in zip(run, [*gap, *[None] * len(run)], strict=False):
            beside = self._beside(index, known.number) if known else None
            played = [each for each in self._unmatched(index) if each.known.stored]
            if beside and fits and anchored and (not beside.played or beside.resembles or not beside.contradicts):
                self._give(index, beside.known.number)
                continue
            doubts = [
                each
                for each in played
                if _may_be_corrected(each, is_latest=False) or (each is beside and (anchored or not each.contradicts))
            ]
            if doubts:
                self._ask(index, doubts)
                self._dealt_with.update(run)  # one answer may place the rest
                return
            self._give(index, beside.known.number if beside and not beside.played else next(self._free_numbers()))


def _may_be_corrected(each: Pairing, *, is_latest: bool) -> bool:
    """Whether a race that would be new may instead be this round, with something put right."""
    if each.date is SAME or (each.name is NEAR and each.date is not OTHER):
        return True
    if each.contradicts:
        return each.name in (SAME, NEAR) and each.resembles
    large = len(each.race.results) >= TOO_MANY_FOR_CHANCE
    return each.name is SAME or each.result is SAME or (is_latest and large and each.resembles)


def round_option(known: KnownRound) -> Message:
    round_ = known.round
    if known.cancelled:
        return Message("import.as_cancelled_round", "Round {number}, which is cancelled", number=round_.number)
    if title := round_.name or round_.circuit:
        return Message("import.as_named_round", "Round {number}, {title}", number=round_.number, title=title)
    return round_.heading
