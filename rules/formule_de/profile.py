"""A circuit as an organiser types it: corners and straights, in the order they are driven."""

import re
from dataclasses import dataclass, field, replace
from typing import NoReturn

from rules.championship.accidents import D20
from rules.errors import MalformedError
from rules.formule_de.notation import DASH
from rules.messages import Listed, Message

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
    """A circuit as read. `corners` hold the gaps as raced, after the lap's spare spaces are shared out."""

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


def corner_title(number: int, corner: Corner) -> Message:
    if corner.name:
        return Message("circuit.named_corner", "Corner {number} ({name})", number=number, name=corner.name)
    return Message("circuit.corner", "Corner {number}", number=number)


def read_profile(text: str) -> Profile:
    if len(text) > MAX_CHARACTERS:
        _refuse(Message("circuit.too_long", "A circuit is at most {most} characters.", most=MAX_CHARACTERS))
    draft = _Draft()
    for number, line in enumerate(text.lstrip("\ufeff").splitlines(), start=1):
        if words := " ".join(line.partition("#")[0].split()):
            try:
                _read_line(draft, words)
            except MalformedError as error:
                _refuse(Message("circuit.on_line", "Line {line}: {fault}", line=number, fault=error.message))
    corners = _checked_corners(draft)
    profile = Profile(draft.settings.get("name", ""), _fill_lap(corners, draft.settings), _weather(draft.settings))
    if profile.lap not in LAP:
        _refuse(
            Message(
                "circuit.lap_length",
                "The lap is {lap} spaces; it must be {least} to {most}.",
                lap=profile.lap,
                least=LAP[0],
                most=LAP[-1],
            )
        )
    if (last := profile.corners[-1]).gap < SHORTEST_MAIN_STRAIGHT:
        _refuse(
            Message(
                "circuit.main_straight",
                "{corner} is the last, so the straight after it holds the start line and the pits. It needs {least} "
                "spaces, not {gap}.",
                corner=corner_title(len(corners), last),
                least=SHORTEST_MAIN_STRAIGHT,
                gap=last.gap,
            )
        )
    return profile


def _refuse(message: Message) -> NoReturn:
    raise MalformedError(message, "track")


def _read_line(draft: _Draft, line: str) -> None:
    if len(line) > MAX_LINE or not line.isprintable():
        _refuse(Message("circuit.line_too_long", "A line is at most {most} characters of plain text.", most=MAX_LINE))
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
        _refuse(
            Message(
                "circuit.corner_unreadable",
                "Write corner {number} like “{example}”.",
                number=len(draft.corners) + 1,
                example="corner Hairpin: 2 stops, 6-11 spaces, left",
            )
        )
    elif draft == _Draft():
        _read_setting(draft, "name", line)  # a title on the first line
    else:
        _refuse(
            Message(
                "circuit.unknown_line",
                "“{text}” should start with {words}.",
                text=line[:40],
                words=Listed(("name", "lap", "rain", "variable", "corner", "straight"), "or"),
            )
        )


def _read_setting(draft: _Draft, key: str, value: str) -> None:
    if key == "corners":
        _read_shorthand(draft, value)
    elif key == "straight":
        spaces = _spaces(value, "straight")
        if draft.corners:
            draft.corners[-1] = replace(draft.corners[-1], gap=draft.corners[-1].gap + spaces)
        else:
            draft.opening_straight += spaces
    elif key in draft.settings:
        _refuse(Message("circuit.given_twice", "“{key}” is given twice.", key=key))
    elif len(value) > MAX_NAME:
        _refuse(Message("circuit.value_too_long", "“{key}” is at most {most} characters.", key=key, most=MAX_NAME))
    else:
        draft.settings[key] = value


def _read_shorthand(draft: _Draft, text: str) -> None:
    position = 0
    while match := _SHORTHAND.match(text, position):
        stops, shortest, longest, gap = match.groups()
        draft.corners.append(Corner("", int(stops), int(shortest), int(longest or shortest), gap=int(gap)))
        position = match.end()
    if text[position:].strip(" ,;."):
        _refuse(
            Message(
                "circuit.shorthand_unreadable",
                "Write corner {number} like “2:6-11 (18)”: stops, spaces through it, and the gap.",
                number=len(draft.corners) + 1,
            )
        )


def _spaces(text: str, key: str) -> int:
    if not (match := re.fullmatch(rf"{_N}(?: ?spaces?)?\.?", text, re.IGNORECASE)):
        _refuse(
            Message(
                "circuit.not_spaces", "“{key}” takes a whole number of spaces, not “{text}”.", key=key, text=text[:40]
            )
        )
    return int(match[1])


def _checked_corners(draft: _Draft) -> list[Corner]:
    corners = draft.corners
    if len(corners) not in CORNERS:
        _refuse(
            Message(
                "circuit.corner_count",
                "A circuit has {least} to {most} corners; this one has {corners}.",
                least=CORNERS[0],
                most=CORNERS[-1],
                corners=len(corners),
            )
        )
    corners[-1] = replace(corners[-1], gap=corners[-1].gap + draft.opening_straight)
    total = 0
    for number, corner in enumerate(corners, start=1):
        total += corner.longest
        if fault := _fault(corner, total):
            _refuse(fault.given(corner=corner_title(number, corner)))
    return [_with_turn(corner, number, len(corners)) for number, corner in enumerate(corners, start=1)]


def _fault(corner: Corner, spaces_so_far: int) -> Message | None:
    """The first thing wrong with a corner, still to be given its title."""
    faults = {
        Message("circuit.corner_name", "{corner} has a name of more than {most} characters.", most=MAX_NAME): len(
            corner.name
        )
        > MAX_NAME,
        Message(
            "circuit.stops", "{corner} asks for {stops} stops; a corner has 1, 2 or 3.", stops=corner.stops
        ): corner.stops not in _USUAL_DEGREES,
        Message(
            "circuit.corner_length", "{corner} must be 1 to {most} spaces long.", most=LONGEST_CORNER
        ): corner.shortest < 1 or corner.longest > LONGEST_CORNER,
        Message("circuit.ways_reversed", "{corner} has a shortest way longer than its longest."): corner.shortest
        > corner.longest,
        Message(
            "circuit.corner_too_short", "{corner} is too short for its {stops} stops.", stops=corner.stops
        ): corner.longest < corner.stops,
        Message(
            "circuit.spread",
            "{corner} has a longest way more than {most} spaces longer than its shortest.",
            most=WIDEST_SPREAD,
        ): corner.longest - corner.shortest > WIDEST_SPREAD,
        Message("circuit.degrees", "{corner} cannot turn more than 270 degrees."): abs(corner.degrees) > 270,
        Message(
            "circuit.all_corners",
            "{corner} takes the corners past {most} spaces in all, by their longest ways.",
            most=ALL_CORNERS,
        ): spaces_so_far > ALL_CORNERS,
        Message("circuit.no_straight", "{corner} needs a straight of at least 1 space after it."): corner.gap < 1,
    }
    return next((fault for fault, found in faults.items() if found), None)


def _with_turn(corner: Corner, number: int, count: int) -> Corner:
    """The corner with a direction. By default it is clockwise, but for every third corner before the last."""
    if corner.degrees:
        return corner
    side = -1 if number % 3 == 0 and number < count and count > 4 else 1
    return replace(corner, degrees=side * _USUAL_DEGREES[corner.stops])


def _fill_lap(corners: list[Corner], settings: dict[str, str]) -> tuple[Corner, ...]:
    """Shares what the parts lack of the lap among the gaps, in proportion, by largest remainder."""
    parts = sum(corner.shortest + corner.gap for corner in corners)
    spare = _spaces(settings["lap"], "lap") - parts if "lap" in settings else 0
    if spare < 0:
        _refuse(
            Message(
                "circuit.longer_than_lap",
                "The corners and straights add up to {total} spaces, more than the lap of {lap}.",
                total=parts,
                lap=parts + spare,
            )
        )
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
        _refuse(
            Message(
                "circuit.band",
                "“{key}” is “never” or rolls from {first} to at most 20, not “{text}”.",
                key=key,
                first=first,
                text=text,
            )
        )
    return int(match[2] or first)
