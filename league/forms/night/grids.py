"""Times, dice and slots, typed for each car or team."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Generic, TypeVar

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, gettext_lazy, pgettext

from league.forms.night.fields import NumberField
from league.models import Driver, Team
from league.names import alphabetical
from league.selectors.grids import CRASHED, VOID, GridLine, Timed
from league.wording import words
from rules.cockpit.qualifying import MAX_SESSIONS, Lap
from rules.errors import IllegalError

Who = TypeVar("Who", Driver, Team)
_COUNTS = {
    "moves": gettext_lazy("Moves"),
    "gravel": gettext_lazy("Gravel"),
    "skids": gettext_lazy("Skids"),
    "brakes": gettext_lazy("Brakes"),
    "sixth": gettext_lazy("6th gear"),
    "fifth": gettext_lazy("5th gear"),
}
_MOST_COUNTED = 999


class NumbersForm(forms.Form, Generic[Who]):
    """One number each, such as a die or a slot. Some may be left for later."""

    def __init__(
        self, data: QueryDict | None, name: str, initial: dict[Who, int | None], *, may_be_empty: bool = False
    ) -> None:
        super().__init__(data)
        self.may_be_empty = may_be_empty
        self.who: dict[str, Who] = {f"{name}_{who.pk}": who for who in initial}
        for field, who in self.who.items():
            self.fields[field] = NumberField(who.name, initial=initial[who])

    def clean(self) -> None:
        if not (self.errors or self.numbers() or self.may_be_empty):
            self.add_error(next(iter(self.fields), None), gettext("Type at least one number."))

    def numbers(self) -> dict[Who, int]:
        typed = self.cleaned_data
        return {who: typed[field] for field, who in self.who.items() if typed.get(field) is not None}


class TimesForm(forms.Form):
    """The time trial's scores.

    Only the drivers whose fields were changed count, so that two recorders can share the work.
    """

    def __init__(self, data: QueryDict | None, lines: Sequence[GridLine]) -> None:
        super().__init__(data)
        self.lines = sorted(lines, key=lambda line: alphabetical(line.car.driver.name))
        self.times: dict[Driver, Timed] = {}

    def changed(self, *fields: forms.BoundField) -> bool:
        return not self.errors and any(field.name in self.changed_data for field in fields)


class ScoresForm(TimesForm):
    """Formule Dé's time trials."""

    def __init__(self, data: QueryDict | None, lines: Sequence[GridLine], *, accidents: bool) -> None:
        super().__init__(data, lines)
        laps = [
            ("", pgettext("a qualifying lap", "Timed")),
            (VOID, pgettext("a qualifying lap", "Void")),
            *([(CRASHED, gettext("Accident"))] if accidents else []),
        ]
        for line in self.lines:
            driver, timed = line.car.driver, line.timed
            self.fields[f"time_{driver.pk}"] = NumberField(
                gettext("%(driver)s's score") % {"driver": driver},
                initial=timed if isinstance(timed, int) else None,
                show_hidden_initial=True,
            )
            self.fields[f"lap_{driver.pk}"] = forms.ChoiceField(
                label=gettext("%(driver)s's lap") % {"driver": driver},
                choices=laps,
                required=False,
                initial=timed if isinstance(timed, str) else "",
                show_hidden_initial=True,
            )

    def rows(self) -> list[tuple[GridLine, forms.BoundField, forms.BoundField]]:
        return [(line, self[f"time_{line.car.driver.pk}"], self[f"lap_{line.car.driver.pk}"]) for line in self.lines]

    def clean(self) -> None:
        for line, score, lap in self.rows():
            if self.changed(score, lap):
                self.times[line.car.driver] = self.cleaned_data[lap.name] or self.cleaned_data[score.name]


class CountsForm(TimesForm):
    """What Cockpit's recorder counted, in one session or two."""

    def __init__(self, data: QueryDict | None, lines: Sequence[GridLine]) -> None:
        super().__init__(data, lines)
        for line in self.lines:
            laps = [asdict(lap) for lap in line.timed] if isinstance(line.timed, list) else []
            for session in range(MAX_SESSIONS):
                for count, label in _COUNTS.items():
                    self.fields[f"{count}_{line.car.driver.pk}_{session}"] = NumberField(
                        label,
                        max_value=_MOST_COUNTED,
                        initial=(laps[session][count] or None) if session < len(laps) else None,
                        show_hidden_initial=True,
                    )

    def rows(self) -> list[tuple[GridLine, list[dict[str, forms.BoundField]]]]:
        return [(line, [self._session(line, session) for session in range(MAX_SESSIONS)]) for line in self.lines]

    def clean(self) -> None:
        rows = [row for row in self.rows() if self.changed(*(f for session in row[1] for f in session.values()))]
        for line, sessions in rows:
            self.times[line.car.driver] = [lap for session in sessions if (lap := self._lap(session))] or None

    def _session(self, line: GridLine, session: int) -> dict[str, forms.BoundField]:
        return {count: self[f"{count}_{line.car.driver.pk}_{session}"] for count in _COUNTS}

    def _lap(self, session: dict[str, forms.BoundField]) -> Lap | None:
        counts = {count: self.cleaned_data[field.name] for count, field in session.items()}
        if all(value is None for value in counts.values()):
            return None
        try:
            return Lap(**{count: value or 0 for count, value in counts.items()})
        except IllegalError as refusal:
            self.add_error(session[refusal.field or "moves"].name, words(refusal.message))
            return None
