"""What the engine shows, as the JSON that is stored for readers. Its messages are worded when it is read."""

from typing import Any

from races.jobs.results import storable
from rules.engine.live import Debrief, LiveView, Option, Scene, StepOutcome, lap_message
from rules.engine.race import Decision
from rules.engine.replay import CarView


def board_and_question(view: LiveView, *, asks_a_person: bool) -> Any:
    shown: dict[str, object] = {"scene": _scene(view.scene())}
    if asks_a_person and isinstance(asked := view.race.pending, Decision):
        prompt = view.prompt()
        shown["turn"] = {
            "kind": str(asked.kind),
            "title": prompt.title,
            "hint": prompt.hint,
            "design": prompt.design
            and {"parts": prompt.design.parts, "least": prompt.design.least, "totals": prompt.design.totals},
            "options": [_option(option) for option in prompt.options],
        }
    return storable(shown)


def event(happening: StepOutcome, step: int) -> Any:
    """One step's animation and commentary, or None if it has neither."""
    paths = [{"car": car, "points": points} for car, points in happening.paths.items() if len(points) > 1]
    if not (paths or happening.commentary or happening.die):
        return None
    told = {"die": happening.die, "caption": happening.caption, "commentary": list(happening.commentary)}
    return storable({"step": step, "paths": paths, **told})


def debrief(of_car: Debrief) -> Any:
    return storable(of_car._asdict() | {"costliest": [choice._asdict() for choice in of_car.costliest]})


def _scene(scene: Scene) -> dict[str, object]:
    cars = [_car(scene, view) for view in scene.cars]
    return {"stage": scene.stage, "weather": scene.weather, "wet": scene.wet, "debris": scene.debris, "cars": cars}


def _car(scene: Scene, view: CarView) -> dict[str, object]:
    return {
        "car": view.car,
        "at": view.path[-1] if view.path else None,
        "heading": view.heading,
        "gear": view.gear,
        "stage": lap_message(view.lap, scene.laps) if scene.laps and view.car not in scene.standing else scene.stage,
        "standing": scene.standing.get(view.car),
        "lap_time": scene.lap_times.get(view.car),
        "panel": [
            {"label": label, "value": value, "limit": scene.panel_limits.get(label)}
            for label, value in view.panel.items()
        ],
    }


def _option(option: Option) -> dict[str, object]:
    names = ("answer", "label", "detail", "group", "at", "mark", "reach")
    return {name: getattr(option, name) for name in names} | {"risk": option.risk.value}
