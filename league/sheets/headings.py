"""What a header says that its column holds, from the words in it."""

import re
from functools import lru_cache
from typing import NamedTuple

from league.sheets.roles import ColumnRole as Role
from league.sheets.words import ABSENT, HEADERS, NAME_WORDS, SMALL_WORDS, STATUSES, fold

_COMPOUND = 100  # added to the rank of a header that is known only by its words

# What two words mean together. Otherwise the one that comes first in _STRONGEST decides.
_PAIRS: dict[tuple[Role, ...], Role | None] = {
    (Role.PENALTY, Role.REASON): Role.PENALTY_REASON,
    (Role.PENALTY, Role.GRID): Role.IGNORE,
    (Role.PENALTY, Role.POSITION): Role.PLACE_PENALTY,
    (Role.POLE, Role.POINTS): Role.BONUS,
    (Role.GRID, Role.POINTS): Role.BONUS,
    (Role.LAPS, Role.POINTS): Role.BONUS,
    (Role.TEAM, Role.POINTS): Role.IGNORE,
    (Role.TEAM, Role.TOTAL): Role.IGNORE,
    (Role.TEAM, Role.POSITION): Role.IGNORE,
    (Role.SEASON, Role.POINTS): Role.TOTAL,
    (Role.SEASON, Role.POSITION): Role.IGNORE,
    (Role.SEASON, Role.GRID): None,
    (Role.RACE, Role.NUMBER): Role.ROUND,
    (Role.DRIVER, Role.NUMBER): Role.NUMBER,
}
_STRONGEST = (
    *(Role.BONUS, Role.PENALTY, Role.IGNORE, Role.POLE, Role.DATE, Role.GRID, Role.LAPS, Role.TOTAL, Role.POINTS),
    *(Role.STATUS, Role.REASON, Role.CAUSE, Role.POSITION, Role.FIRST_NAME, Role.TEAM, Role.PLAYER, Role.DRIVER),
    *(Role.TABLE, Role.CIRCUIT, Role.ROUND, Role.RACE, *Role),
)


class Heading(NamedTuple):
    """What a column's header says.

    `rank` is lower for a header that names its role more surely. `rest` is what it says besides: Spa in Spa Pts.
    """

    role: Role | None = None
    rank: int = 0
    rest: str = ""


@lru_cache(maxsize=8192)
def heading_of(text: str) -> Heading:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z]([a-z]|D$))|(?<=\.)(?=\w\w)|(?<=^Q)(?=\d)|_|['’]s\b", " ", text)
    spaced = re.sub(r"(?<=\w) ?#$", " no", spaced)
    first, *others = re.split(r"[/\\]", re.split(r"[(\[]", spaced)[0])
    if known := HEADERS.get(fold(spaced)):
        return Heading(*known)
    if STATUSES.get(fold(text), ABSENT) != ABSENT:
        return Heading(Role.FLAG, _COMPOUND)  # so that it yields to a column headed Status, in any language
    if re.fullmatch(r"(19|20)\d\d|\+/-|%", text):
        return Heading(Role.IGNORE)
    if fold(first) in HEADERS and all(heading_of(other).role for other in others):
        return Heading(*HEADERS[fold(first)])
    spaced = re.sub(r"(?<=[a-z]{3})(?=(platz|position|punkte|punten|nummer)\b)", " ", spaced)  # German and Dutch
    spaced = re.sub(r"\b(?:[àa] l|[dl])['’](?=\w)", "", spaced)  # French: à l’arrivée, d’écurie
    return _by_words(re.findall(r"[^\s()\[\]:,]+", re.sub(r"(?<=[^\W\d]{2})-(?=[^\W\d]{2})", " ", spaced)))


def _by_words(words: list[str]) -> Heading:
    ranks: dict[Role, int] = {}
    rest, named, count = [], False, len(words) + 5 * (fold(words[-1]) in ("id", "ref") if words else 0)
    while words:
        size = next((size for size in (3, 2) if fold(" ".join(words[:size])) in HEADERS), 1)
        phrase, words = " ".join(words[:size]), words[size:]
        word = fold(phrase)
        if word in NAME_WORDS:
            named = True
        elif word in HEADERS:
            ranks.setdefault(*HEADERS[word])
        elif re.fullmatch(r"(19|20)\d\d", word):
            ranks[Role.SEASON] = 0
        elif word not in SMALL_WORDS and (len(word) < 3 or word not in STATUSES):
            rest.append(phrase)
    if named and not ranks:
        ranks[Role.DRIVER] = _COMPOUND
    paired = (role for pair, role in _PAIRS.items() if ranks.keys() >= {*pair})
    role = next(paired, next((role for role in _STRONGEST if role in ranks), None))
    return Heading(role, _COMPOUND * (1 + len(rest)) + count - 2 * named, " ".join(rest)) if role else Heading()
