"""A workbook in the reader's language, which carries the words that it was written with.

They are on a hidden sheet, so that it still imports after a translation has been corrected or a language dropped.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from league.exports.labels import GRID_SHEET, NAMED_BY, TOPICS, Labels, round_label, topic_of, topics_of
from league.exports.record_tables import FORMAT_KEY, WORKBOOK_FORMAT
from league.exports.table import Cell, ExportTable
from league.names import tidy
from league.sheets.words import fold
from league.wording import words

# A release that knows no glossary looks for the format on this sheet, and refuses one that is not a number.
GLOSSARY_SHEET, TRANSLATED = "Season", "-translated"
_LONGEST_TITLE = 31  # in Excel, which also keeps these characters and the title History for itself
_NOT_IN_A_TITLE = re.compile(r"[\[\]:*?/\\]")


class Glossary:
    """The word for each key, and the key for each word, by topic. What it does not hold stands for itself."""

    def __init__(self, entries: Iterable[tuple[str, str, str]] = ()) -> None:
        self._words: dict[tuple[str, str], str] = {}
        self._keys: dict[tuple[str, str], str] = {}
        for entry in entries:
            self.add(*entry)

    @classmethod
    def of_the_reader(cls, topics: Mapping[str, Labels] = TOPICS) -> "Glossary":
        """From today's catalog. No two keys share a word, whatever a translator has written."""
        glossary = cls()
        for topic, labels in topics.items():
            taken = {fold(GLOSSARY_SHEET), "history"} if topic == "sheet" else set()
            for key, label in labels.items():
                word = _as_title(words(label)) if topic == "sheet" else tidy(words(label))
                others = taken | {fold(other) for other in labels if other != key}
                word = next(each for each in (word, key, f"{key} (Pitwall)") if each and fold(each) not in others)
                glossary.add(topic, key, word)
                taken.add(fold(word))
        return glossary

    def add(self, topic: str, key: str, word: str) -> None:
        """What was added first holds."""
        self._words.setdefault((topic, key), word)
        self._keys.setdefault((topic, fold(word)), key)

    def entries(self) -> list[tuple[str, str, str]]:
        return [(topic, key, word) for (topic, key), word in self._words.items()]

    def word(self, topic: str, key: str) -> str:
        return self._words.get((topic, key), key)

    def key(self, topic: str, word: str) -> str:
        """Whatever the word's case, accents and punctuation."""
        return self._keys.get((topic, fold(word)), word) if topic and word else word


def _as_title(text: str) -> str:
    return tidy(_NOT_IN_A_TITLE.sub(" ", text))[:_LONGEST_TITLE].strip("' ")


def translated(tables: Sequence[ExportTable], game: str) -> list[ExportTable]:
    """The sheets in the reader's language, and their glossary after them."""
    glossary = Glossary.of_the_reader(topics_of(game))
    for header in (column for table in tables if table.title == GRID_SHEET for column in table.columns):
        if race := re.fullmatch(r"R(\d+)(.*)", header):
            glossary.add("column", header, words(round_label(int(race[1]))) + race[2])
    rows = [[FORMAT_KEY, f"{WORKBOOK_FORMAT}{TRANSLATED}", ""]]
    rows += [[key, word, topic] for topic, key, word in glossary.entries()]
    hidden = ExportTable(GLOSSARY_SHEET, ("key", "value", "topic"), rows, hidden=True)
    return [*(_in_words(table, glossary) for table in tables), hidden]


def _in_words(table: ExportTable, glossary: Glossary) -> ExportTable:
    def topics_in(row_name: str) -> list[str]:
        return [topic_of(table.title, column, row_name) for column in table.columns]

    def worded(row: Sequence[Cell]) -> list[Cell]:
        pairs = zip(topics_in(str(row[0])) if table.title in NAMED_BY else topics, row, strict=True)
        return [glossary.word(topic, cell) if topic and isinstance(cell, str) else cell for topic, cell in pairs]

    topics, columns = topics_in(""), [glossary.word("column", column) for column in table.columns]
    return replace(table, title=glossary.word("sheet", table.title), columns=columns, rows=[*map(worded, table.rows)])
