"""What a league brings to the reading of a file: its names, and the choices made in earlier imports."""

from dataclasses import replace

from league.models import League, Season
from league.names import name_key
from league.services.changes import ChangeLog
from league.sheets.roles import ColumnRole
from league.sheets.words import fold
from league.track_names import spellings
from races.imports.reading.choices import Choices
from races.imports.reading.evidence import Evidence
from races.imports.reading.mapping import Layout
from races.imports.reading.reader import Reading
from races.imports.reading.remarks import Question, Source, options_of
from races.imports.reading.winner import WHAT_COLUMN
from races.models import ImportMemory
from rules.championship.ruleset import RuleSet

# A remembered answer never overrules a file: it is used only when the same question comes up again.
_ANSWERS = ("separator", "cells", "dates")


def evidence_of(league: League | None, season: Season | None, rules: RuleSet) -> Evidence:
    if league is None:
        return Evidence(rules)
    aliases = list(league.aliases.values_list("key", "driver"))
    titles = season.rounds.values_list("name", "circuit") if season else []
    return Evidence(
        rules,
        frozenset([*league.drivers.values_list("key", flat=True), *(key for key, driver in aliases if driver)]),
        frozenset([*league.teams.values_list("key", flat=True), *(key for key, driver in aliases if not driver)]),
        frozenset(name_key(each) for pair in titles for title in pair if title for each in spellings(title)),
    )


def recall(league: League | None) -> Choices:
    """Without any answer that picks a sheet or drops a column, which earlier releases kept."""
    memory = ImportMemory.objects.filter(league=league).first() if league else None
    choices = Choices.from_data(memory.choices) if memory else Choices()
    columns = {header: role for header, role in choices.columns.items() if role != ColumnRole.IGNORE}
    return replace(choices, sheet="", columns=columns)


def with_words(choices: Choices, remembered: Choices) -> Choices:
    """The league's own headers and status words, under those given now."""
    given = {*map(fold, choices.columns)}
    columns = {header: role for header, role in remembered.columns.items() if fold(header) not in given}
    return replace(choices, columns=columns | choices.columns, statuses=remembered.statuses | choices.statuses)


def answers(reading: Reading, remembered: Choices) -> dict[str, str]:
    """Earlier answers to the questions that this reading leaves open."""
    return {
        key: getattr(remembered, key)
        for key, question in reading.findings.questions.items()
        if key in _ANSWERS and getattr(remembered, key) in dict(question.options)
    }


def doubt_taught_places(reading: Reading, given: Choices) -> None:
    """A column once said to hold a single race's places may by now be the first of several races."""
    told = {fold(header) for header in given.columns}
    unread = (
        each for each in reading.columns if each.role is ColumnRole.IGNORE and not (each.chosen or each.head.role)
    )
    if reading.layout is Layout.SINGLE_RACE and any(each.share("place") > 0.5 for each in unread):
        for column in (each for each in reading.columns if each.role is ColumnRole.POSITION and each.chosen):
            if not told & {fold(column.header), fold(column.letter)}:
                options = options_of((ColumnRole.RESULTS, ColumnRole.POSITION))
                cell = Source(reading.header_line, column.header, column.header, reading.sheet)
                message = WHAT_COLUMN.given(column=column.header)
                reading.findings.ask(Question(f"columns:{column.header}", message, options, (cell,)))


def remember(log: ChangeLog, choices: Choices, reading: Reading) -> None:
    before, lasting = recall(log.league), reading.lasting(choices)
    given = {key: value for key, value in lasting.to_data().items() if key in (*_ANSWERS, "encoding")}
    statuses = before.statuses | {word.casefold(): meaning for word, meaning in lasting.statuses.items()}
    after = replace(before, columns=before.columns | lasting.columns, statuses=statuses, **given)
    if after == before:
        return
    if memory := ImportMemory.objects.filter(league=log.league).first():
        log.update(memory, choices=after.to_data())
    else:
        log.create(ImportMemory(league=log.league, choices=after.to_data()))
