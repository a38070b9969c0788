"""Braking, Blocked and the price of a corner: what a driver may do with a roll, and what each choice costs."""

from enum import Enum, auto
from typing import NamedTuple

from rules.championship.accidents import AccidentRules
from rules.championship.terms import Cause
from rules.engine.race import Step
from rules.formule_de.board import FormuleBoard
from rules.formule_de.car import BRAKES, TIRES, Car
from rules.formule_de.circuit import Space
from rules.formule_de.course import Landing, Overshoot, Spot
from rules.formule_de.traffic import BLOCKED
from rules.messages import Message, Plural

PIT = "pit"
STAY = "stay"


class MoveKind(Enum):
    RACE = auto()
    DRAFT = auto()
    TRIAL = auto()
    COAST = auto()  # only where `Corrections.wrecks_take_any_lane` is off


RACE, DRAFT, TRIAL, COAST = MoveKind  # a member of an enum is slow to look up, and every move needs these


class MoveCost(NamedTuple):
    """What a choice takes from a car, and what becomes of it."""

    brakes: int = 0
    tires: int = 0
    spaces_blocked: int = 0
    overshoot: Overshoot | None = None
    spin: bool = False
    out: Cause | None = None


FREE = MoveCost()


class Move:
    """A car with spaces to move. A choice is the id of a space and the number of spaces to it."""

    __slots__ = ("_debris", "_open", "board", "car", "kind", "longest", "shortest", "start")

    def __init__(self, board: FormuleBoard, car: Car, start: Spot, shortest: int, longest: int, kind: MoveKind) -> None:
        if not start.meets:
            board.course.tabulate([start])
        self.board = board
        self.car = car
        self.start = start
        self.shortest = shortest
        self.longest = longest
        self.kind = kind
        self._open = -1
        self._debris: tuple[Landing, int, int] | None = None  # the last answer, since it is often asked for twice

    def debris(self, landing: Landing, spaces: int) -> int:
        """The debris on the cleanest route there, or `BLOCKED`."""
        if not self._debris or self._debris[0] is not landing or self._debris[1] != spaces:
            self._debris = landing, spaces, self.board.traffic.debris_on_way(self.start, spaces, landing)
        return self._debris[2]

    def route(self, landing: Landing, spaces: int) -> list[Spot]:
        return self.board.traffic.route(self.start, spaces, landing)

    def driven(self, space: int, spaces: int) -> tuple[list[Space], Spot]:
        """The spaces on the way to a legal choice, and the spot there."""
        landing = self.destination(space, spaces)
        return [spot.space for spot in self.route(landing, spaces)], landing.spot

    def landings(self, spaces: int) -> list[Landing]:
        """Where it could end, before traffic is counted."""
        entry = self.board.course.pit_entry
        return [landing for landing in self.start.reach[spaces] if landing is not entry]

    def landing_on(self, space: int, spaces: int) -> Landing | None:
        for landing in self.start.reach[spaces]:
            if landing.space.id == space and landing is not self.board.course.pit_entry:
                return landing
        return None

    def destination(self, space: int, spaces: int) -> Landing:
        """The landing of a choice known to be legal."""
        landing = self.landing_on(space, spaces)
        assert landing is not None
        return landing

    def may_draft(self, landing: Landing, spaces: int) -> bool:
        """Whether it has ended right behind another car at speed, without braking."""
        ahead = self.board.occupant[landing.space.ahead.id]
        if not ahead or ahead.cause or not self.board.figures.draft_gear <= ahead.gear <= self.car.gear:
            return False
        return spaces >= self.shortest and not landing.overshoot and not landing.space.in_pits

    def finishes(self, landing: Landing) -> bool:
        return self.car.lap >= self.board.laps and landing.space.progress < self.start.space.progress

    def open_spaces(self) -> int:
        """How much of the move the traffic leaves room for."""
        if self._open < 0:
            self._open = self.board.traffic.room(self.start, self.shortest)
        return self._open

    def pits_open(self) -> bool:
        return 1 <= self.car.lap < self.board.laps

    def pit_distance(self) -> int:
        """The spaces to the pit entry, or 0 if the car may not turn in on this move."""
        if self.kind is RACE and self.pits_open():
            for spaces in self.start.to_pits:
                if spaces <= self.longest and self.debris(self.board.course.pit_entry, spaces) < BLOCKED:
                    return spaces
        return 0

    def lengths(self) -> range:
        """Every number of spaces that the driver may choose to move, longest first."""
        car, kind = self.car, self.kind
        room = self.shortest if kind is DRAFT else self.open_spaces()
        brakes = car.wear[BRAKES] - self._blocked(self.shortest - room)[0] if kind in (RACE, DRAFT) else 0
        if self.start.space.in_pits and kind is RACE:
            brakes = room  # slowing down inside the pit lane is free
        most = self.longest + (kind is RACE and car.driver_points > 0) if room == self.shortest else room
        return range(most, min(room, max(1, room - brakes)) - 1, -1)

    def cost(self, landing: Landing, spaces: int) -> MoveCost:
        overshoot = landing.overshoot
        finishes = self.finishes(landing)
        if overshoot and finishes and overshoot.exit_progress <= landing.space.progress:
            overshoot = None  # that corner is beyond the flag
        if self.kind is TRIAL:
            return MoveCost(overshoot=overshoot)
        if self.kind is COAST:
            return FREE
        brakes = tires = blocked = 0
        if self.kind is DRAFT:
            brakes = self.shortest - spaces
            if not self.start.space.in_corner and (landing.space.in_corner or landing.overshoot) and not finishes:
                brakes += self.board.figures.draft_corner_brakes
        elif spaces < self.shortest:
            room = self.open_spaces()
            blocked = 0 if finishes or self.start.space.in_pits else self.shortest - room
            brakes, tires = self._blocked(blocked)
            brakes += 0 if landing.space.in_pits else room - spaces
        return self._settle(brakes, tires, blocked, overshoot)

    def _blocked(self, spaces_lost: int) -> tuple[int, int]:
        """The brakes and tires that a blocked car owes. Beyond the table, more than it has."""
        figures = self.board.figures
        if not spaces_lost or self.start.space.in_pits:
            return 0, 0
        if spaces_lost > len(figures.blocked_brakes):
            return self.car.wear[BRAKES] + 1, 0
        return figures.blocked_brakes[spaces_lost - 1], figures.blocked_tires[spaces_lost - 1]

    def _settle(self, brakes: int, tires: int, blocked: int, overshoot: Overshoot | None) -> MoveCost:
        figures, held = self.board.figures, self.car.wear[TIRES]
        if blocked and (brakes > self.car.wear[BRAKES] or tires > held):
            return MoveCost(spaces_blocked=blocked, out=Cause.BLOCKED)
        out = None
        if overshoot:
            tires += overshoot.spaces * self.car.handling.grip.multiplier
            spins_again = held == 0 and overshoot.spaces == 1
            if overshoot.stops_short >= figures.fatal_stops_short or (tires > held and not spins_again):
                out = (self.board.setup.accidents or AccidentRules()).overshoot_cause(tires, held)
        spin = tires > 0 and tires >= held and not out
        if spin and not figures.spin:
            spin, out = False, Cause.OVERSHOOT if overshoot else Cause.TIRES
        return MoveCost(brakes, tires, blocked, overshoot, spin, out)

    def allows(self, landing: Landing, spaces: int) -> bool:
        """Whether the car can pay for a choice, and stays in the race."""
        cost = self.cost(landing, spaces)
        return not cost.out and cost.brakes <= self.car.wear[BRAKES]

    def choices(self) -> list[Step]:
        steps: list[Step] = [
            (landing.space.id, spaces)
            for spaces in self.lengths()
            for landing in self.landings(spaces)
            if self.debris(landing, spaces) < BLOCKED and self.cost(landing, spaces).brakes <= self.car.wear[BRAKES]
        ]
        if self.kind is DRAFT:
            steps.append(STAY)
        if self.pit_distance():
            steps.append(PIT)
        return steps

    def refusal(self, step: Step) -> Message | None:
        if step == PIT:
            return self._pit_refusal()
        if step == STAY and self.kind is DRAFT:
            return None
        match step:
            case (int(space), int(spaces)):
                return self._length_refusal(spaces) or self._landing_refusal(space, spaces)
        return Message("formule_de.not_a_move", "A move is a space and the number of spaces to it.")

    def _pit_refusal(self) -> Message | None:
        if self.pit_distance():
            return None
        if self.kind is RACE and not self.pits_open():
            return Message("formule_de.pits_closed", "The pits are closed at the start and on the last lap.")
        return Message("formule_de.pits_out_of_reach", "This move cannot reach the pit entry.")

    def _length_refusal(self, spaces: int) -> Message | None:
        lengths = self.lengths()
        if spaces in lengths:
            return None
        if spaces > lengths[0]:
            if lengths[0] < self.shortest:
                return Plural(
                    "formule_de.way_blocked",
                    "The way is blocked after {count} space.",
                    "The way is blocked after {count} spaces.",
                    count=lengths[0],
                )
            if spaces == self.longest + 1 and self.kind is RACE:
                return Message(
                    "formule_de.no_driver_point", "One more space takes a Driver Point, and there is none to spend."
                )
            return Plural(
                "formule_de.too_far",
                "This move is at most {count} space.",
                "This move is at most {count} spaces.",
                count=lengths[0],
            )
        if spaces < 1:
            return Message("formule_de.must_move", "A car that can move must move at least one space.")
        if self.kind in (TRIAL, COAST):
            return Plural(
                "formule_de.no_braking",
                "There is no braking now: move {count} space.",
                "There is no braking now: move {count} spaces.",
                count=lengths[-1],
            )
        return Plural(
            "formule_de.too_short",
            "There are not enough brakes to move less than {count} space.",
            "There are not enough brakes to move fewer than {count} spaces.",
            count=lengths[-1],
        )

    def _landing_refusal(self, space: int, spaces: int) -> Message | None:
        landing = self.landing_on(space, spaces)
        if landing is None:
            return Message(
                "formule_de.no_route",
                "No route of that length leads there: follow the arrows in a corner, change lanes at most {changes} "
                "times on a straight, and hold the lane when overshooting.",
                changes=self.board.figures.lane_changes,
            )
        if spaces and (other := self.board.occupant[space]):
            return Message("formule_de.space_taken", "{driver} is on that space.", driver=other.name)
        if self.debris(landing, spaces) >= BLOCKED:
            if landing.overshoot:
                return Message(
                    "formule_de.overshoot_holds_lane", "An overshooting car holds its lane and passes nobody."
                )
            if landing not in self.start.clear[spaces]:
                return Message(
                    "formule_de.no_weaving",
                    "A car returns to a lane it has just left only to pass a car or avoid debris.",
                )
            return Message("formule_de.routes_blocked", "Other cars block every route to that space.")
        if self.cost(landing, spaces).brakes > self.car.wear[BRAKES]:
            return Message("formule_de.not_enough_brakes", "There are not enough brakes for that.")
        return None
