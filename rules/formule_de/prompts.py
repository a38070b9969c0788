"""Each decision as it is put to a person, with what the rules say that each answer costs."""

from dataclasses import replace
from typing import cast

from rules.championship.terms import Session
from rules.engine.live import DesignLimits, Option, Prompt
from rules.engine.race import Decision
from rules.formule_de.board import FormuleBoard
from rules.formule_de.car import PART_LABELS, PARTS, Car, DecisionKind
from rules.formule_de.car_views import COMPOUNDS
from rules.formule_de.design import FITTINGS, budgets
from rules.formule_de.handling import Compound, Fittings
from rules.formule_de.move_prompts import coast_prompt, gear_prompt, move_prompt
from rules.formule_de.race import FormuleRace
from rules.messages import Listed, Message, Plural, sentences

# Each part's share of a car: tires, brakes, fuel, bodywork, engine and suspension.
_READY_MADE = {
    Message("prompt.design.balanced", "Balanced"): (6, 3, 2, 3, 3, 3),
    Message("prompt.design.attacking", "Attacking"): (8, 4, 2, 2, 2, 2),
    Message("prompt.design.sturdy", "Sturdy"): (4, 3, 1, 5, 3, 4),
}
_TIRES = {
    Compound.HARD: Message("prompt.tires.hard", "Hard tires last, and slide in the rain."),
    Compound.SOFT: Message("prompt.tires.soft", "Soft tires gain a space when new and dry. Overshooting costs more."),
    Compound.RAIN: Message(
        "prompt.tires.rain", "Rain tires slide least in the wet. In the dry, overshooting costs more."
    ),
}
_WING = Message("prompt.wing", "The high wing may drop a space in corners, and lowers the top speed.")
_ENGINE = Message("prompt.engine", "The RSJ407C is faster on high rolls, and is checked on every fast move.")


def prompt_for(race: FormuleRace) -> Prompt:
    decision, board = cast(Decision, race.pending), race.board
    car = board.cars[decision.car]
    match decision.kind:
        case DecisionKind.FITTINGS:
            return _fittings_prompt(board, [FITTINGS[step] for step in race.choices()])
        case DecisionKind.DESIGN:
            return _design_prompt(board, car)
        case DecisionKind.GEAR:
            prompt = gear_prompt(board, car)
            if board.session is Session.QUALIFYING and prompt.hint:
                score = Message("prompt.trial_score", "Score so far: {score}.", score=race.driving.trial_score)
                return replace(prompt, hint=sentences([prompt.hint, score]))
            return prompt
        case DecisionKind.PIT_STOP:
            return _pit_stop_prompt(board, car, cast("list[tuple[str, ...]]", race.choices()))
        case DecisionKind.COAST:
            return coast_prompt(board, race.choices())
    return move_prompt(race.driving.move)


def _fittings_prompt(board: FormuleBoard, on_offer: list[Fittings]) -> Prompt:
    only_tires = len(on_offer) == len(Compound)
    options = [
        Option(
            each.step,
            COMPOUNDS[each.compound] if only_tires else _extras(each),
            sentences([_TIRES[each.compound], *[_WING] * each.high_wing, *[_ENGINE] * each.rsj407c]),
            group=None if only_tires else COMPOUNDS[each.compound],
        )
        for each in on_offer
    ]
    if board.session is Session.QUALIFYING:
        title = Message("prompt.trial_fittings", "Fit the car for its time trial")
    else:
        title = Message("prompt.race_fittings", "Fit the car for the race")
    return Prompt(
        title, tuple(options), Message("prompt.weather", "Weather: {weather}.", weather=board.weather.message)
    )


def _extras(fittings: Fittings) -> Message:
    if fittings.high_wing and fittings.rsj407c:
        return Message("prompt.fittings.both", "High wing and RSJ407C")
    if fittings.high_wing:
        return Message("prompt.fittings.wing", "High wing")
    if fittings.rsj407c:
        return Message("prompt.fittings.engine", "RSJ407C engine")
    return Message("prompt.fittings.plain", "Standard car")


def _design_prompt(board: FormuleBoard, car: Car) -> Prompt:
    totals, least = budgets(board, car), board.figures.least_points
    options = []
    for label, shares in _READY_MADE.items():
        design = _share_out(totals[0], least, shares)
        points = (
            Message("formule_de.part_points", "{part} {points}", part=part, points=n)
            for part, n in zip(PART_LABELS, design, strict=True)
        )
        options.append(Option(design, label, Message("prompt.list", "{items}", items=Listed(points, ","))))
    hint: Message = Plural(
        "prompt.design_hint",
        "Share {count} point among the six parts.",
        "Share {count} points among the six parts.",
        count=totals[0],
    )
    if totals[1:]:
        hint = sentences([hint, Message("prompt.team_point_hint", "Going above that spends a Team Point.")])
    return Prompt(
        Message("prompt.design", "Design the car"), tuple(options), hint, DesignLimits(PART_LABELS, least, totals)
    )


def _share_out(total: int, least: int, shares: tuple[int, ...]) -> tuple[int, ...]:
    design = [least] * len(shares)
    for _ in range(total - sum(design)):
        design[min(range(len(shares)), key=lambda part: (design[part] + 0.5) / shares[part])] += 1
    return tuple(design)


def _pit_stop_prompt(board: FormuleBoard, car: Car, choices: list[tuple[str, ...]]) -> Prompt:
    options = []
    for step in sorted(choices, key=lambda step: step[0] != car.fittings.compound):
        compound, *repairs = step
        if repairs:
            parts = Listed(PART_LABELS[PARTS.index(part)] for part in repairs)
            label = Message("prompt.repair", "Repair: {parts}", parts=parts)
            detail = Message("prompt.repair_stop", "New tires too. You leave next turn.")
        else:
            label = Message("prompt.tires_only", "Tires only")
            detail = Message("prompt.tire_stop", "On a low roll you leave at once.")
        options.append(Option(step, label, detail, group=COMPOUNDS[Compound(compound)]))
    left = board.figures.repairs - car.repairs_made
    hint = Message("prompt.repairs_left", "Points that may still be repaired in this race: {points}.", points=left)
    return Prompt(Message("prompt.pit_stop", "Choose tires, and any repairs"), tuple(options), hint)
