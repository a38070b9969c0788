"""What a pasted list's columns hold: as its header says, or else as they look."""

import re
from collections.abc import Collection, Sequence

from league.forms.pasted.lines import PastedRow
from league.names import name_key
from league.sheets.cells import Cell
from league.sheets.roles import ColumnRole
from league.sheets.words import COLOUR_HEADERS, COLOURS_THAT_ARE_NAMES, NAME_WORDS, TEAM_WORDS, fold
from league.team_colours import is_colour_word
from rules.championship.terms import Term
from rules.messages import Message


class PastedColumn(Term):
    DRIVER = "driver", Message("pasted_column.driver", "Drivers")
    TEAM = "team", Message("pasted_column.team", "Teams")
    PLAYER = "player", Message("pasted_column.player", "Players")
    COLOUR = "colour", Message("pasted_column.colour", "Team colours")
    IGNORED = "ignored", Message("pasted_column.ignored", "Nothing: skip it")


_OF_THE_TEAM = re.compile(r"^team | (d|de l|des|das?) (ecurie|equipe)s?$")
_KINDS = {kind.value: kind for kind in (PastedColumn.DRIVER, PastedColumn.TEAM, PastedColumn.PLAYER)}


def header_of(texts: Sequence[str]) -> list[PastedColumn]:
    """Empty unless the row names its columns. “Team 1” is a team's name, but “Driver 1” beside “Team” is a header."""
    has_team = any(Cell(text).role is ColumnRole.TEAM for text in texts)
    cells = [Cell(re.sub(r" ?[1-9]$", "", text) if has_team else text) for text in texts]
    kinds = [_KINDS.get(cell.role or "", PastedColumn.IGNORED) for cell in cells]
    for index, cell in enumerate(cells):
        if _OF_THE_TEAM.sub("", cell.word) in COLOUR_HEADERS:
            kinds[index] = PastedColumn.COLOUR
        elif cell.word in NAME_WORDS and kinds.count(PastedColumn.DRIVER) > 1:
            kinds[index] = PastedColumn.PLAYER
    if PastedColumn.DRIVER not in kinds and PastedColumn.PLAYER in kinds:
        kinds[kinds.index(PastedColumn.PLAYER)] = PastedColumn.DRIVER
    only_teams = kinds in ([PastedColumn.TEAM], [PastedColumn.TEAM, PastedColumn.COLOUR])
    return kinds if PastedColumn.DRIVER in kinds or only_teams else []


def guess(rows: Sequence[PastedRow], known_teams: Collection[str], *, under_headings: bool) -> list[PastedColumn]:
    """Where nothing shows which is which, the order is driver, team, player."""
    columns = [[name_key(row.cells[index]) for row in rows if row.cells[index]] for index in range(len(rows[0].cells))]
    kinds = [PastedColumn.IGNORED] * len(columns)
    named = [index for index, cells in enumerate(columns) if not all(Cell(cell.lstrip("#")).whole for cell in cells)]

    def repeats(index: int) -> bool:
        return len(set(columns[index])) < len(columns[index]) or (index == 0 and len(columns[0]) < len(rows))

    def looks_like_teams(index: int) -> tuple[bool, bool, bool, bool]:
        cells = columns[index]
        worded = sum(any(word in TEAM_WORDS or _only_a_colour(word) for word in fold(cell).split()) for cell in cells)
        usual_place = index == named[0 if under_headings else 1]
        return any(cell in known_teams for cell in cells), repeats(index), 2 * worded >= len(cells), usual_place

    if len(named) > 1:
        team = max(named, key=looks_like_teams)
        kinds[team] = PastedColumn.TEAM
        named.remove(team)
        if team < named[0] and not repeats(team) and not under_headings:  # a row for each team
            return [PastedColumn.DRIVER if index in named else kind for index, kind in enumerate(kinds)]
    for index, kind in zip(sorted(named, key=repeats), (PastedColumn.DRIVER, PastedColumn.PLAYER), strict=False):
        colours = all(map(is_colour_word, columns[index])) and any(map(_only_a_colour, columns[index]))
        kinds[index] = PastedColumn.COLOUR if kind is PastedColumn.PLAYER and colours else kind
    return kinds


def _only_a_colour(word: str) -> bool:
    return is_colour_word(word) and word not in COLOURS_THAT_ARE_NAMES
