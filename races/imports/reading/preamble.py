"""What the lines above a single race say about it."""

import re

from races.imports.reading import values
from races.imports.reading.choices import Choices
from races.imports.reading.dates import is_date, lacks_year, read_dates, warn_of_no_year
from races.imports.reading.findings import Findings
from races.imports.reading.rows import FileRound
from races.imports.reading.sheets import Line
from races.imports.reading.words import Role, header_role

_RACE_TITLE = re.compile(r"\b(grand prix|gp|gran premio|grande pr[eê]mio|gro(ß|ss)er preis)\b", re.IGNORECASE)


def is_title(text: str) -> bool:
    """For a line that might otherwise be taken for a name."""
    label, colon, _ = text.partition(":")
    labelled = bool(colon) and header_role(label) is not None
    numbered = " " in text and _is_numbered(text)
    return labelled or numbered or is_date(text) or bool(_RACE_TITLE.search(text)) or text.endswith(":")


def describe(race: FileRound, lines: list[Line], choices: Choices, findings: Findings) -> None:
    """Take a round number, a name and a date, where the lines label them as such."""
    for line in lines:
        text = " ".join(line.filled)
        label, *rest = line.filled if len(line.filled) > 1 else text.split(":", 1)
        role, value = header_role(label), " ".join(rest).strip()
        if role is Role.DATE or is_date(text):
            value = value if role is Role.DATE else text
            race.date = read_dates([value], choices.dates, findings).get(value)
            if lacks_year(value):
                warn_of_no_year(value, line.number, findings)
        elif role in (Role.ROUND, Role.RACE) and value:
            _name(race, value)
        elif role is Role.CIRCUIT:
            race.circuit = value
        elif _RACE_TITLE.search(text) or _is_numbered(text):
            _name(race, text)


def _is_numbered(text: str) -> bool:
    """`Round 2` and `2nd race`, but not `2. Ana`."""
    return bool(values.NTH_ROUND.fullmatch(text) or (text[:1].isalpha() and values.round_label(text)[0]))


def _name(race: FileRound, text: str) -> None:
    number, name = values.round_label(text)
    race.number = number or race.number
    race.name = re.sub(r"^(of|/|sur|de|von|di) ?\d+\W*", "", name).rstrip(":") or race.name
