"""The Control Panel: wear, the speed limit, and repairs."""

from collections.abc import Sequence

from rules.cockpit.table import BRAKES, PARTS, TOP_GEAR, TYRES, FigureTable, Section, Wear
from rules.messages import Message

SLICK, BISCOITO = TYRE_TYPES = ("slick", "biscoito")
TYRE_LABELS = {SLICK: Message("cockpit.tyres.slick", "slick"), BISCOITO: Message("cockpit.tyres.biscoito", "biscoito")}


def speed_limit(sections: Sequence[Section], pins: Sequence[int], *, unsuitable_tyres: bool) -> int:
    """The highest gear. Limits add up, never below 1st."""
    lost = sum(section.gears_lost(pin) for section, pin in zip(sections, pins, strict=True))
    return max(1, TOP_GEAR - lost - unsuitable_tyres)


def repair_turns(section: Section, pin: int) -> int:
    """The turns that a repair takes: 0 when there is nothing that can be repaired."""
    return 2 if pin in section.slow else int(pin in section.quick)


class Panel:
    __slots__ = ("pins", "table", "tyre_type")

    def __init__(self, table: FigureTable, tyre_type: str = SLICK) -> None:
        self.table = table
        self.pins = [0] * len(PARTS)
        self.tyre_type = tyre_type

    def advance(self, wear: Wear) -> None:
        for part, section in enumerate(self.table.sections):
            self.pins[part] = min(self.pins[part] + wear[part], section.abandon)

    def failed_part(self) -> int | None:
        """The first part whose pin has reached Abandon."""
        return next((part for part, pin in enumerate(self.pins) if pin == self.table.sections[part].abandon), None)

    def may_brake(self) -> bool:
        return self.table.f1 and self.pins[BRAKES] < self.table.brakes_spent

    def speed_limit(self, *, raining: bool) -> int:
        unsuitable = raining != (self.tyre_type == BISCOITO)
        return speed_limit(self.table.sections, self.pins, unsuitable_tyres=unsuitable)

    def jobs(self) -> list[str]:
        """What the mechanics can do in one turn: a part's name, or the type of tyres to fit."""
        parts = [part for part, pin in enumerate(self.pins) if repair_turns(self.table.sections[part], pin)]
        jobs = [PARTS[part] for part in parts if part != TYRES]
        if TYRES in parts or not self.pins[TYRES]:
            jobs += [kind for kind in TYRE_TYPES if self.pins[TYRES] or kind != self.tyre_type]
        return jobs

    def repair(self, job: str) -> bool:
        """One turn's work on one pin. True once the pin is back at zero."""
        part = TYRES if job in TYRE_TYPES else PARTS.index(job)
        section = self.table.sections[part]
        if self.pins[part] in section.slow:
            self.pins[part] = section.quick[-1]
            return False
        self.pins[part] = 0
        if part == TYRES:
            self.tyre_type = job
        return True
