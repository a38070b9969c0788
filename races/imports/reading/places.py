"""Finishing places worked back from the points that a file gives."""

from collections.abc import Sequence

from races.imports.reading.contents import FileResult, FileRound
from races.imports.reading.evidence import Evidence
from races.imports.reading.remarks import Findings, Question
from rules.championship.points import Points, exact
from rules.championship.terms import NON_STARTERS, Status
from rules.messages import Message, Ordinal
from rules.numbers import format_points


def place_by_points(race: FileRound, number: int, evidence: Evidence, findings: Findings) -> None:
    """Give a place to each result that has only points. A car with none raced, in a place that we cannot know."""
    for table in {each.table for each in race.results if each.status is None}:
        cars = [each for each in race.results if each.table == table]
        pay = evidence.pay(number, sum(each.status not in NON_STARTERS for each in cars))
        pending = [each for each in cars if each.status is None]
        bonus = evidence.rules.pole_points * evidence.rules.multiplier(number)
        scores = sorted(filter(None, (_for_place(each, bonus) for each in pending)), reverse=True)
        if all(score in pay for score in scores):
            _place(pending, pay, bonus, findings)
        else:
            _ask_for_table(pending, scores, pay, number, evidence, findings)
    race.results = [each for each in race.results if each.status is not None]


def _for_place(result: FileResult, pole_points: Points) -> Points:
    return (result.points or 0) - pole_points * (result.grid == 1)


def _place(results: list[FileResult], pay: Sequence[Points], pole_points: Points, findings: Findings) -> None:
    free = dict(enumerate(pay, 1))
    for result in results:
        score = _for_place(result, pole_points)
        place = next((place for place, points in free.items() if points == score), None)
        if not score:
            result.status = Status.UNPLACED
        elif place is None:
            findings.refuse(
                Message("sheet.place_taken", "Another car has the place that pays this much."), result.source
            )
        else:
            result.status, result.place = Status.FINISHED, place
            del free[place]
            if pay.count(score) > 1:
                text = Message(
                    "sheet.places_pay_alike",
                    "Several places pay this much. By the order of the rows, it is {place}.",
                    place=Ordinal(place),
                )
                findings.warn(text, result.source)


def _ask_for_table(
    results: list[FileResult],
    scores: list[Points],
    pay: Sequence[Points],
    number: int,
    evidence: Evidence,
    findings: Findings,
) -> None:
    """Offer the multiplier or the points table that the race implies."""
    odd = tuple(each.source for each in results if each.points and each.points not in pay)
    table = "-".join(map(format_points, pay))
    message = Message("sheet.no_such_score", "No place pays this much under {table}.", table=table)
    factor = (
        next((by for by in (exact(scores[0] / pay[0]),) if all(score / by in pay for score in scores)), None)
        if pay and pay[0] and scores[0] > 0
        else None
    )
    if factor:
        factors = {**evidence.rules.multipliers, number: factor * evidence.rules.multiplier(number)}
        key, value = "settings:multipliers", ",".join(f"{at}:{format_points(by)}" for at, by in factors.items())
    elif len(set(scores)) == len(scores) and scores[-1] > 0 and (len(odd) > 1 or scores[0] not in pay):
        key, value = "settings:points", ",".join(map(format_points, scores))
    else:
        for source in odd:
            findings.refuse(message, source)
        return
    earlier = findings.questions.pop(key, None)
    if earlier and key == "settings:multipliers":
        value = ",".join(dict.fromkeys(f"{earlier.options[0][0]},{value}".split(",")))
    elif earlier:
        value = max(earlier.options[0][0], value, key=lambda each: each.count(","))
    findings.ask(
        Question(
            key, earlier.message if earlier else message, ((value, value),), (earlier.cells if earlier else ()) + odd
        )
    )
