"""Races the demo leagues afresh, searching for seeds that give their story, and saves the races in the package.

Run `python -m tests.races.record_demo` after a change to the demo, or to what a simulated race is set up with.
"""

import json
import os
import tempfile
from dataclasses import asdict
from itertools import count
from pathlib import Path

import django

from rules.championship.accidents import AccidentRules, Harm
from rules.championship.terms import Session

STORY = {("season-1", 3): [Harm.INJURED], ("season-2", 4): [Harm.CAREER_OVER], ("season-3", 5): [Harm.INJURED]}


def fits(played, harms):
    """The accidents are the story's, and the race is long enough to be worth watching."""
    serious = [roll for roll in played.outcome.accidents if roll.second_roll]
    found = [AccidentRules().harm(roll.first_roll, roll.second_roll) for roll in serious]
    in_the_race = all(roll.session is Session.RACE for roll in serious)
    return found == harms and in_the_race and played.outcome.cars[0].laps >= 1


def write(file, seed, played):
    recording = {"seed": seed, "outcome": asdict(played.outcome), "saved": json.loads(played.saved)}
    file.write_text(json.dumps(recording, ensure_ascii=False, separators=(",", ":")) + "\n", encoding="utf-8")
    print(file.name, seed, flush=True)


def main():
    django.setup()
    from league.management.base import prepare_database
    from races import demo
    from races.simulation.rounds import play_round
    from races.simulation.weekends import dice_for, play

    def racing(season, number):
        harms = STORY.get((season.slug, number), []) if season.league.slug == demo.FORMULE_DE_LEAGUE else []
        setup = play_round(season, number, 0)[1].setup
        for seed in count(100 * season.pk):
            # The cheap try has the setup of seed 0, which differs only where pits are rolled for.
            if fits(play(setup, dice_for(seed, number, 1, "race")), harms):
                tables = play_round(season, number, seed)
                if fits(tables[1], harms):
                    write(folder / demo.recording_name(season, number), seed, tables[1])
                    return seed, tables
        return None

    folder = Path(str(demo.RECORDINGS))
    folder.mkdir(exist_ok=True)
    for old in folder.glob("*.json"):
        old.unlink()
    prepare_database()
    demo.build_demo(racing)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {
            "PITWALL_HOME": home,
            "DATABASE_URL": "",
            "REDIS_URL": "",
            "DJANGO_SETTINGS_MODULE": "config.settings",
        }
        main()
