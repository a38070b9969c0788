"""What a pasted list's columns hold: as its header says, or else as they look."""

import re
from collections.abc import Collection, Sequence

from django.utils.text import slugify

from league.forms.pasted.lines import Row
from league.names import name_key
from league.team_colours import is_colour_word
from rules.championship.terms import Term
from rules.messages import Message


class Column(Term):
    DRIVER = "driver", Message("pasted_column.driver", "Drivers")
    TEAM = "team", Message("pasted_column.team", "Teams")
    PLAYER = "player", Message("pasted_column.player", "Players")
    COLOUR = "colour", Message("pasted_column.colour", "Team colours")
    IGNORED = "ignored", Message("pasted_column.ignored", "Nothing: skip it")


_HEADERS = {
    **dict.fromkeys(("driver", "pilot", "pilote", "piloto", "fahrer"), Column.DRIVER),
    **dict.fromkeys(("team", "constructor", "ecurie", "equipe", "escuderia"), Column.TEAM),
    **dict.fromkeys(("player", "owner", "joueur", "jogador", "spieler"), Column.PLAYER),
    **dict.fromkeys(("colour", "color", "team-colour", "team-color", "couleur", "cor", "farbe"), Column.COLOUR),
}
_NAME_HEADERS = ("name", "names", "nom", "nome")
_TEAM_WORDS = {"team", "racing", "scuderia", "ecurie", "equipe", "motorsport", "gp"}
_FIRST_NAMES = {"bianca", "blanca", "blanche", "branca", "brune", "lila", "rosa", "rose", "viola", "violet", "violette"}


def header_of(cells: Sequence[str]) -> list[Column]:
    """Empty unless the row names its columns. “Team 1” is a team's name, but “Driver 1” beside “Team” is a header."""
    words = [re.sub(r"(s|-names?)$", "", slugify(cell)) for cell in cells]
    if Column.TEAM in map(_HEADERS.get, words):
        words = [re.sub(r"-?[1-9]$", "", word) for word in words]
    kinds = [_HEADERS.get(word, Column.IGNORED) for word in words]
    for index, word in enumerate(words):
        if word in _NAME_HEADERS:
            kinds[index] = Column.PLAYER if Column.DRIVER in kinds else Column.DRIVER
    if Column.DRIVER not in kinds and Column.PLAYER in kinds:
        kinds[kinds.index(Column.PLAYER)] = Column.DRIVER
    return kinds if Column.DRIVER in kinds or kinds in ([Column.TEAM], [Column.TEAM, Column.COLOUR]) else []


def guess(rows: Sequence[Row], known_teams: Collection[str], *, under_headings: bool) -> list[Column]:
    """Where nothing shows which is which, the order is driver, team, player."""
    columns = [[name_key(row.cells[index]) for row in rows if row.cells[index]] for index in range(len(rows[0].cells))]
    kinds = [Column.IGNORED] * len(columns)
    named = [index for index, cells in enumerate(columns) if not all(cell.lstrip("#").isdecimal() for cell in cells)]

    def repeats(index: int) -> bool:
        return len(set(columns[index])) < len(columns[index]) or (index == 0 and len(columns[0]) < len(rows))

    def looks_like_teams(index: int) -> tuple[bool, bool, bool, bool]:
        cells = columns[index]
        worded = sum(
            any(word in _TEAM_WORDS or _only_a_colour(word) for word in slugify(cell).split("-")) for cell in cells
        )
        usual_place = index == named[0 if under_headings else 1]
        return any(cell in known_teams for cell in cells), repeats(index), 2 * worded >= len(cells), usual_place

    if len(named) > 1:
        team = max(named, key=looks_like_teams)
        kinds[team] = Column.TEAM
        named.remove(team)
        if team < named[0] and not repeats(team) and not under_headings:  # a row for each team
            return [Column.DRIVER if index in named else kind for index, kind in enumerate(kinds)]
    for index, kind in zip(sorted(named, key=repeats), (Column.DRIVER, Column.PLAYER), strict=False):
        colours = all(map(is_colour_word, columns[index])) and any(map(_only_a_colour, columns[index]))
        kinds[index] = Column.COLOUR if kind is Column.PLAYER and colours else kind
    return kinds


def _only_a_colour(word: str) -> bool:
    return is_colour_word(word) and word not in _FIRST_NAMES
