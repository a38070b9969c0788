"""Vehicle Inertia: where a broken car may roll to."""

from rules.engine.race import Step
from rules.formule_de.board import FormuleBoard
from rules.formule_de.car import Car
from rules.formule_de.circuit import Space
from rules.formule_de.course import Spot
from rules.messages import Message, Plural


class Coasting:
    """A broken car's move: any route along the arrows, in any lane, as far as the traffic lets it go."""

    def __init__(self, board: FormuleBoard, car: Car) -> None:
        self._course = board.course
        routes: dict[Space, list[Space]] = {car.spot.space: []}
        self.spaces = 0
        while self.spaces < car.coast:
            onward = {
                to: [*route, to]
                for space, route in routes.items()
                for to in (*space.diagonals, space.ahead)
                if not board.occupant[to.id]
            }
            if not onward:
                break
            routes, self.spaces = onward, self.spaces + 1
        self._routes = {space.id: route for space, route in routes.items()}

    def choices(self) -> list[Step]:
        return [(space, self.spaces) for space in sorted(self._routes)]

    def refusal(self, step: Step) -> Message | None:
        if step in self.choices():
            return None
        return Plural(
            "formule_de.coast_exactly",
            "The car rolls on exactly {count} space, to one that is free.",
            "The car rolls on exactly {count} spaces, to one that is free.",
            count=self.spaces,
        )

    def driven(self, space: int, spaces: int) -> tuple[list[Space], Spot]:
        """The spaces on the way to a legal choice, and the spot there."""
        return self._routes[space], self._course.spot(self._course.circuit.spaces[space])
