"""The figures that a race is played by, as the rules read them."""

from dataclasses import dataclass

from rules.messages import Message

PARTS = ("suspension", "tyres", "spoiler", "brakes")
SUSPENSION, TYRES, SPOILER, BRAKES = range(len(PARTS))
PART_LABELS = (
    Message("cockpit.part.suspension", "Suspension"),
    Message("cockpit.part.tyres", "Tyres"),
    Message("cockpit.part.spoiler", "Spoiler"),
    Message("cockpit.part.brakes", "Brakes"),
)
TOP_GEAR = 6
HIGH_SPEED = 5
LONGEST_RUN = 9

Wear = tuple[int, ...]  # how far each pin advances, in the order of PARTS


@dataclass(frozen=True, slots=True)
class Section:
    """One part's section of the Control Panel, by pin position."""

    quick: range
    slow: range
    limit: range
    broken: range
    abandon: int

    def gears_lost(self, pin: int) -> int:
        return 2 if pin in self.broken else int(pin in self.limit)


@dataclass(frozen=True, slots=True)
class Events:
    """The Events Table. A pair is low speed, then high."""

    lap: Wear
    braking: Wear
    skid: Wear
    gravel: tuple[Wear, Wear]
    hitter: tuple[Wear, Wear]
    hit: tuple[Wear, Wear]


@dataclass(frozen=True, slots=True)
class FigureTable:
    f1: bool
    laps: int
    late_start: int
    whole_laps: bool
    finish_by_distance: bool
    sessions: int
    squares: tuple[int, ...]  # by gear, PM first
    gear_change: int
    turn: int
    turn_from_neutral: int
    limit_drop: int
    events: Events
    sections: tuple[Section, ...]
    brakes_spent: int
    sun_cards: int
    rain_cards: int
