"""A replay, laid out for its page and for replay.js."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext

from league.display.charts import Chart, Series, codes, line_chart
from league.wording import words
from rules.engine.replay import CarView, Frame, Point, Replay
from rules.engine.weekend import Entrant, Outcome
from rules.messages import Message


class Gauge(NamedTuple):
    label: Message
    value: int | Message
    limit: int | None


@dataclass(frozen=True)
class ReplayCar:
    index: int
    name: str
    code: str
    team: str
    team_id: int | None
    gauges: list[Gauge]


class ReplayRemark(NamedTuple):
    frame: int
    turn: int
    text: Message


def cars_of(replay: Replay, entrants: Sequence[Entrant], teams: Sequence[int | None]) -> list[ReplayCar]:
    """The cars that started, in grid order."""
    if not replay.frames:
        return []
    first, names = replay.frames[0], codes(entrant.name for entrant in entrants)
    views = {view.car: view for view in first.cars}
    cars = []
    for index in (car for car in first.order if views[car].path):
        gauges = [Gauge(label, value, replay.panel_limits.get(label)) for label, value in views[index].panel.items()]
        cars.append(ReplayCar(index, entrants[index].name, names[index], entrants[index].team, teams[index], gauges))
    return cars


def remarks_of(replay: Replay) -> list[ReplayRemark]:
    return [
        ReplayRemark(index, frame.turn, text) for index, frame in enumerate(replay.frames) for text in frame.commentary
    ]


def lap_chart(replay: Replay, cars: Sequence[ReplayCar]) -> Chart | None:
    def places(car: ReplayCar) -> list[int | None]:
        return [lap.index(car.index) + 1 if car.index in lap else None for lap in replay.lap_chart]

    columns = [gettext("Grid"), *map(str, range(1, len(replay.lap_chart)))]
    return line_chart(
        gettext("Lap chart"), columns, [Series(car.name, car.team_id, places(car)) for car in cars], places=True
    )


def playback(replay: Replay, outcome: Outcome) -> dict[str, object]:
    """The frames, each with only what differs from the one before: a long race has thousands."""
    panels: dict[int, Mapping[Message, int | Message]] = {}
    frames, previous = [], None
    for frame in replay.frames:
        frames.append(_changes(frame, previous) | {"cars": [_car(view, panels) for view in frame.cars]})
        previous = frame
    finishers = [car.car for car in outcome.cars if car.place]
    return {"carSize": replay.map.car_size, "finishers": finishers, "frames": frames}


def _changes(frame: Frame, previous: Frame | None) -> dict[str, object]:
    names = ("turn", "order", "wet")
    changes = {name: getattr(frame, name) for name in names if getattr(frame, name) != getattr(previous, name, None)}
    if previous is None or frame.weather != previous.weather:
        changes["weather"] = words(frame.weather or "")
    events = {"debris": _rounded(frame.debris), "swept": frame.swept}
    return changes | {name: value for name, value in events.items() if value}


def _car(view: CarView, panels: dict[int, Mapping[Message, int | Message]]) -> list[object]:
    before, panels[view.car] = panels.get(view.car, {}), view.panel
    panel = {label.id: words(value) for label, value in view.panel.items() if value != before.get(label)}
    return [view.car, _rounded(view.path), round(view.heading), view.lap, words(view.gear), panel]


def _rounded(points: Sequence[Point]) -> list[tuple[int, int]]:
    return [(round(x), round(y)) for x, y in points]
