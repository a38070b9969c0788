"""An experiment, and the chunks in which workers run it."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from league.track_names import track_label
from races.jobs import Run
from rules.championship.accidents import AccidentRules
from rules.championship.terms import Game, OptionalRule
from rules.engine.sample import sample_field
from rules.engine.weekend import Setup
from rules.formule_de.figures import MAX_CARS
from rules.formule_de.lab import Counts, SeedRaces, effects, run_seed
from rules.messages import Plural

SEEDS_IN_A_CHUNK = 20


def run_experiment(run: Run) -> None:
    question = run.job.payload
    races, rule = question["races"], OptionalRule(question["rule"])
    spans = [(first, min(first + SEEDS_IN_A_CHUNK, races)) for first in range(0, races, SEEDS_IN_A_CHUNK)]
    chunks = run.gather("lab-chunk", [question | {"seeds": span} for span in spans])
    trios = [SeedRaces(*(Counts(*race) for race in trio)) for chunk in chunks for trio in chunk["trios"]]
    run.finish(
        {
            "summary": Plural(
                "lab.summary",
                "{rule} at {circuit}: {count} race without it, and the same with it.",
                "{rule} at {circuit}: {count} races without it, and the same with it.",
                count=races,
                rule=rule.message,
                circuit=track_label(question["circuit"]),
            ),
            "effects": [asdict(effect) for effect in effects(trios, rule)],
            "other_rules": [OptionalRule(other).message for other in question["in_force"]],
        }
    )


def run_chunk(run: Run) -> None:
    question = run.job.payload
    setup, rule, seeds = _setup(question), OptionalRule(question["rule"]), range(*question["seeds"])
    trios = []
    for done, seed in enumerate(seeds):
        run.progress(done, len(seeds))
        trios.append(run_seed(setup, rule, seed))
    run.finish({"trios": trios})


def _setup(question: Mapping[str, Any]) -> Setup:
    return Setup(
        Game.FORMULE_DE,
        question["track"],
        sample_field(MAX_CARS),
        qualifying=question["qualifying"],
        options=frozenset(map(OptionalRule, question["in_force"])),
        accidents=AccidentRules(**question["accidents"]) if question["accidents"] else None,
        overrides=question["overrides"],
    )
