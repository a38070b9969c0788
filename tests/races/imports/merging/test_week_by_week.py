"""A season uploaded each week and corrected in both places, against a model that knows only the manual's table."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from league.models import Change, Result, Round
from league.services import calendar, results, roster
from league.services.undo import undo
from tests.races.imports.sheets import long, wide

DRIVERS = ["Ada", "Bo", "Cy", "Di", "Ed"]
CIRCUITS = ["Harbour", "Quarry", "Dunes", "Forest", "Summit", "Lagoon"]
TOLD = {"cells": "places", "answers": {"rounds": "each"}}
LAYOUTS = {
    "long": lambda orders: long(*orders),
    "wide": lambda orders: wide(*orders),
    "names": lambda orders: wide(*orders, headers=[f"{name} GP" for name in CIRCUITS[: len(orders)]]),
    "days": lambda orders: wide(*orders, headers=[f"{day} Jan" for day in range(13, 13 + len(orders))]),
}


class Model:
    """Each of the three is, by round, each driver's place."""

    def __init__(self):
        self.sheet, self.imported, self.record = {}, {}, {}
        self.penalties, self.laps, self.cancelled = {}, {}, set()

    def live(self):
        return [number for number in self.sheet if number not in self.cancelled]

    def merged(self, number, file_wins):
        """The round's places after an upload, and whether it asks."""
        sheet, last, record = self.sheet[number], self.imported.get(number, {}), self.record.get(number, {})
        places, asks = {}, False
        for driver in DRIVERS:
            theirs, before, ours = sheet.get(driver), last.get(driver), record.get(driver)
            if theirs in (ours, before):
                places[driver] = ours
            elif ours == before and theirs is not None:
                places[driver] = theirs
            else:
                places[driver], asks = theirs if file_wins else ours, True
        places = {driver: place for driver, place in places.items() if place}
        if sorted(places.values()) != list(range(1, len(places) + 1)):  # the two together make no race
            return dict(sheet if file_wins else record), True
        return places, asks

    def questions(self):
        return {number for number in self.live() if self.merged(number, file_wins=False)[1]}

    def upload(self, file_wins):
        for number in self.live():
            self.record[number], self.imported[number] = self.merged(number, file_wins)[0], dict(self.sheet[number])
        for facts in (self.penalties, self.laps):
            for number, driver in list(facts):
                if driver not in self.record[number]:
                    del facts[number, driver]

    def rows(self):
        return {
            (number, driver, place, self.penalties.get((number, driver), 0), self.laps.get((number, driver)))
            for number, places in self.record.items()
            for driver, place in places.items()
        }

    def sheet_shows_a_penalty(self):
        """Then it is not behind but in other words, which has tests of its own."""
        return any(
            places.get(number, {}).get(driver) == min(self.record[number][driver] + 1, len(self.record[number]))
            for number, driver in self.penalties
            for places in (self.sheet, self.imported)
        )


def swapped(places, dice):
    one, other = dice.sample(sorted(places), 2)
    return places | {one: places[other], other: places[one]}


class Year:
    def __init__(self, club, importer, seed):
        self.club, self.importer, self.dice, self.model = club, importer, Random(seed), Model()
        self.layout = LAYOUTS[list(LAYOUTS)[seed % len(LAYOUTS)]]
        self.drivers = {name: club[name] for name in DRIVERS}
        self.seen = Counter()

    def correct_the_sheet(self):
        number = self.dice.choice(list(self.model.sheet))
        places = self.model.sheet[number]
        if self.dice.random() < 0.25 and len(places) > 4:
            self.model.sheet[number] = {driver: place for driver, place in places.items() if place < len(places)}
        else:
            self.model.sheet[number] = swapped(places, self.dice)

    def correct_pitwall(self):
        model, what = self.model, self.dice.choice(["swap", "swap", "swap", "penalty", "laps", "rename", "cancel"])
        number = self.dice.choice(list(model.record))
        driver = self.dice.choice(sorted(model.record[number]))
        if what == "rename":
            roster.rename(self.drivers[driver], f"{driver} the {self.dice.randrange(1000)}", actor=None)
        elif what == "cancel" or number in model.cancelled:
            model.cancelled ^= {number}
            state = Round.State.CANCELLED if number in model.cancelled else Round.State.SCHEDULED
            calendar.set_round_state(self.club.round(number), state, actor=None)
        else:
            if what == "swap":
                model.record[number] = swapped(model.record[number], self.dice)
            elif what == "laps":
                model.laps[number, driver] = 3
            elif all(each != number for each, _ in model.penalties):
                model.penalties[number, driver] = 1
            self.type_in(number)

    def type_in(self, number):
        model, race = self.model, self.club.race(number)
        names = {driver.pk: name for name, driver in self.drivers.items()}
        finishes = []
        for finish in results.finishes_of(race):
            name = names[finish.driver.pk]
            dropped = model.penalties.get((number, name), 0)
            penalty = {"places_dropped": dropped, "penalty_reason": "Blocking" * dropped}
            finishes += [
                replace(finish, place=model.record[number][name], laps=model.laps.get((number, name)), **penalty)
            ]
        results.record_result(race, finishes, actor=None)

    def stored(self):
        names = {driver.pk: name for name, driver in self.drivers.items()}
        rows = Result.objects.values_list("round__number", "driver", "place", "places_dropped", "laps")
        return {(number, names[driver], *rest) for number, driver, *rest in rows}

    def upload(self):
        model = self.model
        while model.sheet_shows_a_penalty():
            (number, _), _ = model.penalties.popitem()
            calendar.set_round_state(self.club.round(number), Round.State.SCHEDULED, actor=None)
            model.cancelled.discard(number)
            self.type_in(number)
        file = self.layout([" ".join(sorted(places, key=places.get)) for places in model.sheet.values()])
        asked, file_wins, choices = model.questions(), self.dice.random() < 0.5, dict(TOLD)
        if asked:
            report = self.importer.refused(file, **choices)
            assert {each.key for each in report.questions} == {f"answers:round-{number}" for number in asked}
            assert self.stored() == model.rows()
            choices |= {"overwrite": True} if file_wins else {"answers": {"rounds": "pitwall"}}
        if self.dice.random() < 0.3:  # an upload that is undone is as if it had never been
            self.importer(file, **choices)
            undo(self.club.last_change, actor=None)
            assert self.stored() == model.rows()
        report = self.importer(file, **choices)
        model.upload(file_wins)
        assert self.stored() == model.rows()
        behind = {number for number in model.live() if model.record[number] != model.sheet[number]}
        assert {int(each.key.split("-")[1]) for each in report.behind if each.key} - asked == behind - asked
        history = Change.objects.count()
        assert not self.importer(file, **TOLD).changed
        assert Change.objects.count() == history
        self.seen.update(asked=bool(asked), behind=bool(behind), taken=bool(report.changes))

    def play(self):
        for number in range(1, len(CIRCUITS) + 1):
            if number > 1:
                for _ in range(self.dice.randrange(3)):
                    self.correct_the_sheet()
                for _ in range(self.dice.randrange(4)):
                    self.correct_pitwall()
            self.model.sheet[number] = {name: at for at, name in enumerate(self.dice.sample(DRIVERS, 5), 1)}
            self.upload()
        cancelled = self.club.season.rounds.filter(state=Round.State.CANCELLED)
        assert {each.number for each in cancelled} == self.model.cancelled
        assert self.club.league.drivers.count() == 8
        return self.seen


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(16))
def test_the_record_is_what_the_table_predicts(club, importer, seed):
    seen = Year(club, importer, seed).play()
    assert seen["asked"] + seen["behind"] + seen["taken"], "this season corrected nothing"
