"""Choosing teams' colours: the one in a team's name if there is one, and never one that another team has."""

import colorsys
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count

from league.names import alphabetical

# In an order that keeps the first few far apart.
PALETTE = (
    *("#d7263d", "#1f6feb", "#f5b700", "#1a9e5c", "#f46a1f", "#8e44ad", "#00a6b8", "#e055a3"),
    *("#7a8699", "#8bb31d", "#9c5b2e", "#3f3fb0", "#8a1538", "#0b6e63", "#c9a0f5", "#c2a878"),
)
# Each colour's shades, and its words in English, French, Portuguese, German, Italian and Spanish, without accents.
_NAMED = {
    ("#d7263d", "#8a1538", "#ff8a80"): "red|rouge|vermelh[oa]|rot(e[mnr]?)?|ross[oaie]|roj[oa]",
    ("#1f6feb", "#3f3fb0", "#7cc4ff"): "blue|bleue?|azu[li]|azules|blau(e[mnr]?)?|blu|azzurr[oaie]",
    ("#f5b700", "#fff176", "#9e8a00"): "yellow|jaune|amarel[oa]|gelb(e[mnr]?)?|giall[oaie]|amarill[oa]",
    ("#1a9e5c", "#0b6e63", "#8bb31d"): "green|verte?|verd[ei]|(grun|gruen)(e[mnr]?)?",
    ("#f46a1f", "#ffb066", "#b34700"): "orange[nr]?|laranja|arancion[ei]|naranja",
    ("#8e44ad", "#c9a0f5", "#4a148c"): "purple|violet(te?|a)?|rox[oa]|lila|viola|morad[oa]|purpura",
    ("#e055a3", "#ffb3d9", "#a81e6e"): "pink|rose|rosa",
    ("#7a8699", "#454d59"): "gr[ae]y|grise?|cinza|cinzent[oa]|grau(e[mnr]?)?|grigi[oae]?",
    ("#9c5b2e", "#5d3417"): "brown|marron[ei]?|brune?|marrom|castanh[oa]|braun(e[mnr]?)?",
    ("#c9a227", "#c2a878"): "gold(en(e[mnr]?)?)?|doree?|d.or|ouro|dourad[oa]|oro|dorad[oa]|dorat[oaie]",
    ("#b8c0cc", "#dfe4ea"): "silver|argent(ee?|o)?|prata|pratead[oa]|silber(ne[mnr]?)?|plata|platead[oa]",
    ("#111111", "#33383f"): "black|noire?|pret[oa]|schwarz(e[mnr]?)?|ner[oaie]|negr[oa]",
    ("#ffffff", "#f3ead3"): "white|blanc(he|o|a)?|branc[oa]|weiss(e[mnr]?)?|bianc(o|a|hi|he)",
}
_PATTERNS = {shades: re.compile(rf"\b({words})s?\b") for shades, words in _NAMED.items()}
_GOLDEN_TURN = 0.381966  # of the colour wheel, which keeps each new hue far from the last ones


def is_colour_word(text: str) -> bool:
    return any(pattern.fullmatch(_folded(text)) for pattern in _PATTERNS.values())


def shades_named_in(text: str) -> Sequence[str]:
    """The shades of the first colour that the text names, the plainest first."""
    found = ((match.start(), shades) for shades, each in _PATTERNS.items() if (match := each.search(_folded(text))))
    return min(found, default=(0, ()))[1]


def choose_colours(wishes: Sequence[str], taken: Iterable[str]) -> list[str]:
    """A colour of its own for each wish, which is a team's name or a colour word. Those that name one choose first."""
    used, spare = set(taken), chain(PALETTE, _more_colours())
    named = [shades_named_in(wish) for wish in wishes]
    colours = [""] * len(wishes)
    for index in sorted(range(len(wishes)), key=lambda index: not named[index]):
        colours[index] = next(each for each in chain(named[index], spare) if each not in used)
        used.add(colours[index])
    return colours


def _folded(text: str) -> str:
    return alphabetical(text.strip())[0]


def _more_colours() -> Iterator[str]:
    for turn in count(1):
        parts = colorsys.hls_to_rgb(turn * _GOLDEN_TURN % 1, 0.35 + turn % 7 / 20, 0.5 + turn % 11 / 25)
        yield f"#{bytes(round(255 * part) for part in parts).hex()}"
