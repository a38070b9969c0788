"""Finishing places worked back from the points that a file gives."""

from collections.abc import Sequence
from fractions import Fraction

from races.imports.reading.contents import FileResult, FileRound
from races.imports.reading.evidence import Evidence
from races.imports.reading.remarks import Findings, Question, Remark, Source
from rules.championship.points import Points
from rules.championship.terms import NON_STARTERS, Status
from rules.messages import Listed, Message, Ordinal
from rules.numbers import format_points

_TAKEN = Message("sheet.place_taken", "Another car has the place that pays this much.")
_PAY_ALIKE = Message("sheet.places_pay_alike", "Several places pay this much. By the order of the rows, it is {place}.")
_NO_SUCH_SCORE = Message("sheet.no_such_score", "No place pays this much under {table}.")


def place_by_points(race: FileRound, number: int, evidence: Evidence, findings: Findings) -> None:
    """Give a place to each result that has only points. A car with none raced, in a place that we cannot know."""
    for_pole = evidence.rules.pole_points * evidence.rules.multiplier(number)
    for table in {each.table for each in race.results if each.status is None}:
        cars = [each for each in race.results if each.table == table]
        pay = evidence.pay(number, sum(each.status not in NON_STARTERS for each in cars))
        unpaid = [each for each in cars if each.status is None and each.points and each.points not in pay]
        if len(unpaid) == 1 and not race.marks_pole and for_pole and (unpaid[0].points or 0) - for_pole in (0, *pay):
            unpaid[0].grid, unpaid[0].stated = 1, unpaid[0].stated | {"grid"}
        pending = [(each, (each.points or 0) - for_pole * (each.grid == 1)) for each in cars if each.status is None]
        if odd := tuple(each.source for each, score in pending if score and score not in pay):
            scores = sorted((score for _, score in pending if score), reverse=True)
            _say_no_place_pays(odd, _implied(scores, pay, number, evidence), pay, findings)
        else:
            _place(pending, pay, findings)
    race.results = [each for each in race.results if each.status is not None]


def _place(pending: list[tuple[FileResult, Points]], pay: Sequence[Points], findings: Findings) -> None:
    free = dict(enumerate(pay, 1))
    for result, score in pending:
        place = next((place for place, points in free.items() if points == score), None)
        if not score:
            result.status = Status.UNPLACED
        elif place is None:
            findings.refuse(_TAKEN, result.source)
        else:
            result.status, result.place = Status.FINISHED, place
            if pay.count(free.pop(place)) > 1:
                findings.warn(_PAY_ALIKE.given(place=Ordinal(place)), result.source)


def _implied(scores: list[Points], pay: Sequence[Points], number: int, evidence: Evidence) -> tuple[str, str] | None:
    """The setting under which a race's scores would be its places', with its value."""
    factor = Fraction(scores[0]) / pay[0] if pay and pay[0] and scores[0] > 0 else 0
    if factor and all(score / factor in pay for score in scores):
        factors = {**evidence.rules.multipliers, number: factor * evidence.rules.multiplier(number)}
        return "multipliers", ",".join(f"{at}:{format_points(by)}" for at, by in factors.items())
    is_table = (
        len({*scores}) == len(scores) and scores[-1] > 0 and (scores[0] not in pay or len({*scores} - {*pay}) > 1)
    )
    return ("points", ",".join(map(format_points, scores))) if is_table else None


def _say_no_place_pays(
    cells: tuple[Source, ...], implied: tuple[str, str] | None, pay: Sequence[Points], findings: Findings
) -> None:
    message = _NO_SUCH_SCORE.given(table=Listed(pay, "-"))
    if implied is None:
        findings.problems += [Remark(message, source) for source in cells]
        return
    key, value = f"settings:{implied[0]}", implied[1]
    if earlier := findings.questions.pop(key, None):  # one answer must suit every race
        values, cells = (earlier.options[0][0], value), earlier.cells + cells
        value = max(values, key=len) if implied[0] == "points" else ",".join(dict.fromkeys(",".join(values).split(",")))
    findings.ask(Question(key, message, ((value, value),), cells))
