"""The choices that a league remembers from one import to the next. Aliases are part of the record itself."""

from dataclasses import replace

from league.models import League
from league.services.changes import ChangeLog
from races.imports.reading.choices import Choices
from races.imports.reading.rows import Reading
from races.imports.reading.words import fold
from races.models import ImportMemory

# A remembered answer never overrules a file: it is used only when the same question comes up again.
_ANSWERS = ("sheet", "separator", "cells", "dates")


def recall(league: League | None) -> Choices:
    memory = ImportMemory.objects.filter(league=league).first() if league else None
    return Choices.from_data(memory.choices) if memory else Choices()


def with_words(choices: Choices, remembered: Choices) -> Choices:
    """The league's own headers and status words, under those given now."""
    return replace(
        choices, columns=remembered.columns | choices.columns, statuses=remembered.statuses | choices.statuses
    )


def answers(reading: Reading, remembered: Choices) -> dict[str, str]:
    """Earlier answers to the questions that this reading leaves open."""
    return {
        key: getattr(remembered, key)
        for key, question in reading.findings.questions.items()
        if key in _ANSWERS and getattr(remembered, key) in dict(question.options)
    }


def remember(log: ChangeLog, choices: Choices, reading: Reading) -> None:
    before = recall(log.league)
    # By header, since a column's letter means nothing in the next file.
    columns = {fold(each.header): each.role.value for each in reading.columns if each.chosen and each.header}
    given = {key: value for key, value in choices.to_data().items() if key in (*_ANSWERS, "encoding")}
    statuses = before.statuses | {word.casefold(): meaning for word, meaning in choices.statuses.items()}
    after = replace(before, columns=before.columns | columns, statuses=statuses, **given)
    if after == before:
        return
    if memory := ImportMemory.objects.filter(league=log.league).first():
        log.update(memory, choices=after.to_data())
    else:
        log.create(ImportMemory(league=log.league, choices=after.to_data()))
