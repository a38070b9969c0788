"""A circuit as an organiser types it: corners and straights, in the order they are driven."""

import re
from dataclasses import dataclass, field, replace
from typing import NoReturn

from rules.championship.accidents import D20
from rules.errors import MalformedError
from rules.formule_de.notation import DASH

MAX_CHARACTERS = 20_000
MAX_LINE = 500
MAX_NAME = 60
CORNERS = range(2, 21)
LAP = range(60, 301)
LONGEST_CORNER = 30
ALL_CORNERS = 150  # their longest ways together; the time and memory to solve a circuit grow with it
WIDEST_SPREAD = 12  # between the shortest and the longest way through a corner
SHORTEST_MAIN_STRAIGHT = 10
_USUAL_DEGREES = {1: 80, 2: 130, 3: 170}

_N = r"(\d{1,6})"
_RANGE = rf"{_N}(?: ?(?:{DASH}|to) ?{_N})?"
_SETTING = re.compile(r"(name|lap|rain|variable|straight|corners)\b ?[:=]? ?(.*)", re.IGNORECASE)
_CORNER = re.compile(
    rf"corner\b ?(?:([^:]*):)? ?{_N} ?stops?[,; ]+{_RANGE}(?: ?spaces?)?"
    rf"(?:[,; ]+(left|right)(?: ?{_N} ?(?:°|degrees)?)?)?\.?",
    re.IGNORECASE,
)
_SHORTHAND = re.compile(rf"[,; ]*{_N} ?: ?{_RANGE} ?\( ?{_N} ?\)")


@dataclass(frozen=True, slots=True)
class Corner:
    name: str
    stops: int
    shortest: int
    longest: int
    degrees: int = 0  # to the right; to the left if negative
    gap: int = 0  # the straight that follows


@dataclass(frozen=True, slots=True)
class Profile:
    """`corners` hold the gaps as raced, after the lap's spare spaces are shared out."""

    name: str
    corners: tuple[Corner, ...]
    weather_bands: tuple[int, int] | None  # rain up to, variable up to

    @property
    def lap(self) -> int:
        return sum(corner.shortest + corner.gap for corner in self.corners)


@dataclass(slots=True)
class _Draft:
    settings: dict[str, str] = field(default_factory=dict)
    corners: list[Corner] = field(default_factory=list)
    opening_straight: int = 0


def corner_title(number: int, corner: Corner) -> str:
    return f"Corner {number} ({corner.name})" if corner.name else f"Corner {number}"


def read_profile(text: str) -> Profile:
    if len(text) > MAX_CHARACTERS:
        _refuse(f"A circuit is at most {MAX_CHARACTERS:,} characters.")
    draft = _Draft()
    for number, line in enumerate(text.lstrip("\ufeff").splitlines(), start=1):
        if words := " ".join(line.partition("#")[0].split()):
            try:
                _read_line(draft, words)
            except MalformedError as error:
                _refuse(f"Line {number}: {error}")
    corners = _checked_corners(draft)
    profile = Profile(draft.settings.get("name", ""), _fill_lap(corners, draft.settings), _weather(draft.settings))
    if profile.lap not in LAP:
        _refuse(f"The lap is {profile.lap} spaces; it must be {LAP[0]} to {LAP[-1]}.")
    if (last := profile.corners[-1]).gap < SHORTEST_MAIN_STRAIGHT:
        _refuse(
            f"{corner_title(len(corners), last)} is the last, so the straight after it holds the start line and the "
            f"pits. It needs {SHORTEST_MAIN_STRAIGHT} spaces, not {last.gap}."
        )
    return profile


def _refuse(message: str) -> NoReturn:
    raise MalformedError(message, "track")


def _read_line(draft: _Draft, line: str) -> None:
    if len(line) > MAX_LINE or not line.isprintable():
        _refuse(f"a line is at most {MAX_LINE} characters of plain text.")
    if corner := _CORNER.fullmatch(line):
        name, stops, shortest, longest, side, degrees = corner.groups()
        turn = int(degrees or 0) or _USUAL_DEGREES.get(int(stops), 0)
        turn *= 0 if not side else -1 if side.lower() == "left" else 1
        draft.corners.append(Corner((name or "").strip(), int(stops), int(shortest), int(longest or shortest), turn))
    elif _SHORTHAND.match(line):
        _read_shorthand(draft, line)
    elif setting := _SETTING.fullmatch(line):
        _read_setting(draft, setting[1].lower(), setting[2])
    elif line.lower().startswith("corner"):
        _refuse(f"write corner {len(draft.corners) + 1} like “corner Hairpin: 2 stops, 6-11 spaces, left”.")
    elif draft == _Draft():
        _read_setting(draft, "name", line)  # a title on the first line
    else:
        _refuse(f"“{line[:40]}” should start with name, lap, rain, variable, corner or straight.")


def _read_setting(draft: _Draft, key: str, value: str) -> None:
    if key == "corners":
        _read_shorthand(draft, value)
    elif key == "straight":
        spaces = _spaces(value, "a straight")
        if draft.corners:
            draft.corners[-1] = replace(draft.corners[-1], gap=draft.corners[-1].gap + spaces)
        else:
            draft.opening_straight += spaces
    elif key in draft.settings:
        _refuse(f"the {key} is given twice.")
    elif len(value) > MAX_NAME:
        _refuse(f"the {key} is at most {MAX_NAME} characters.")
    else:
        draft.settings[key] = value


def _read_shorthand(draft: _Draft, text: str) -> None:
    position = 0
    while match := _SHORTHAND.match(text, position):
        stops, shortest, longest, gap = match.groups()
        draft.corners.append(Corner("", int(stops), int(shortest), int(longest or shortest), gap=int(gap)))
        position = match.end()
    if text[position:].strip(" ,;."):
        _refuse(f"write corner {len(draft.corners) + 1} like “2:6-11 (18)”: stops, spaces through it, and the gap.")


def _spaces(text: str, what: str) -> int:
    if not (match := re.fullmatch(rf"{_N}(?: ?spaces?)?\.?", text, re.IGNORECASE)):
        _refuse(f"{what} is a whole number of spaces, not “{text[:40]}”.")
    return int(match[1])


def _checked_corners(draft: _Draft) -> list[Corner]:
    corners = draft.corners
    if len(corners) not in CORNERS:
        _refuse(f"A circuit has {CORNERS[0]} to {CORNERS[-1]} corners; this one has {len(corners)}.")
    corners[-1] = replace(corners[-1], gap=corners[-1].gap + draft.opening_straight)
    total = 0
    for number, corner in enumerate(corners, start=1):
        total += corner.longest
        if fault := _fault(corner, total):
            _refuse(f"{corner_title(number, corner)} {fault}.")
    return [_with_turn(corner, number, len(corners)) for number, corner in enumerate(corners, start=1)]


def _fault(corner: Corner, spaces_so_far: int) -> str | None:
    faults = {
        f"has a name of more than {MAX_NAME} characters": len(corner.name) > MAX_NAME,
        f"asks for {corner.stops} stops; a corner has 1, 2 or 3": corner.stops not in _USUAL_DEGREES,
        f"must be 1 to {LONGEST_CORNER} spaces long": corner.shortest < 1 or corner.longest > LONGEST_CORNER,
        f"has a shortest way ({corner.shortest}) longer than its longest ({corner.longest})": (
            corner.shortest > corner.longest
        ),
        f"is too short for its {corner.stops} stops": corner.longest < corner.stops,
        f"has a longest way more than {WIDEST_SPREAD} spaces longer than its shortest": (
            corner.longest - corner.shortest > WIDEST_SPREAD
        ),
        "cannot turn more than 270 degrees": abs(corner.degrees) > 270,
        f"takes the corners past {ALL_CORNERS} spaces in all, by their longest ways": spaces_so_far > ALL_CORNERS,
        "needs a straight of at least 1 space after it": corner.gap < 1,
    }
    return next((fault for fault, found in faults.items() if found), None)


def _with_turn(corner: Corner, number: int, count: int) -> Corner:
    """With no side given the lap runs clockwise, and every third corner but the last turns against it."""
    if corner.degrees:
        return corner
    side = -1 if number % 3 == 0 and number < count and count > 4 else 1
    return replace(corner, degrees=side * _USUAL_DEGREES[corner.stops])


def _fill_lap(corners: list[Corner], settings: dict[str, str]) -> tuple[Corner, ...]:
    """Shares what the parts lack of the lap among the gaps, in proportion, by largest remainder."""
    parts = sum(corner.shortest + corner.gap for corner in corners)
    spare = _spaces(settings["lap"], "The lap") - parts if "lap" in settings else 0
    if spare < 0:
        _refuse(f"The corners and straights add up to {parts} spaces, more than the lap of {parts + spare}.")
    gaps = sum(corner.gap for corner in corners)
    shares = [divmod(spare * corner.gap, gaps) for corner in corners]
    by_remainder = sorted(range(len(corners)), key=lambda index: -shares[index][1])
    rounded_up = by_remainder[: spare - sum(whole for whole, _ in shares)]
    return tuple(
        replace(corner, gap=corner.gap + shares[index][0] + (index in rounded_up))
        for index, corner in enumerate(corners)
    )


def _weather(settings: dict[str, str]) -> tuple[int, int] | None:
    if "rain" not in settings and "variable" not in settings:
        return None
    rain = _band_end("rain", settings, first=1)
    return rain, _band_end("variable", settings, first=rain + 1)


def _band_end(key: str, settings: dict[str, str], first: int) -> int:
    text = settings.get(key, "never")
    if text.lower() in ("never", "none", "0"):
        return first - 1
    match = re.fullmatch(_RANGE, text, re.IGNORECASE)
    if not match or int(match[1]) != first or not first <= int(match[2] or first) <= D20:
        _refuse(f"The {key} band is “never” or rolls from {first} to at most {D20}, not “{text}”.")
    return int(match[2] or first)
