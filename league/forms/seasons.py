"""Opening a season, and its calendar."""

from typing import Any

from django import forms
from django.http import QueryDict

from league.forms.fields import ClockField, DayField, NameField, TermField
from league.models import Round, Season
from league.services.planning import Rhythm
from league.wording import words
from rules.championship.presets import PRESETS
from rules.championship.settings import MAX_ROUNDS
from rules.championship.terms import Game


class NewSeasonForm(forms.Form):
    name = NameField(label="Season name")
    game = TermField(Game)
    preset = forms.ChoiceField(label="Rules", required=False, help_text="Any of them can be changed afterwards.")
    carry_field = forms.BooleanField(required=False, initial=True)
    rounds = forms.IntegerField(
        label="Races",
        min_value=0,
        max_value=MAX_ROUNDS,
        required=False,
        help_text="Blank is as many as the rules allow.",
    )
    bundled = forms.BooleanField(label="Fill in Pitwall's own circuits", required=False, initial=True)
    first = DayField(label="First race", required=False)
    time = ClockField(label="Start time", required=False)
    rhythm = TermField(Rhythm, label="Then", required=False, empty_value=Rhythm.WEEKLY)

    def __init__(self, data: QueryDict | None, last: Season | None, name: str) -> None:
        super().__init__(data, initial={"name": name, "game": last and last.game})
        presets = [(key, f"{words(preset.name)}: {words(preset.summary)}") for key, preset in PRESETS.items()]
        self.fields["preset"].choices = [("", f"As in {last}"), *presets] if last else presets  # type: ignore[attr-defined]
        if last:
            self.fields["carry_field"].label = f"Carry over the drivers and teams of {last}"
        else:
            del self.fields["carry_field"]


class SeasonNameForm(forms.Form):
    name = NameField(label="Season name", help_text="Its address stays, so links keep working.")


class RoundForm(forms.Form):
    circuit = NameField(required=False, suggestions="circuits")
    date = DayField(required=False)
    time = ClockField(required=False)


class NewRoundForm(RoundForm):
    number = forms.IntegerField(label="Round")

    field_order = ["number"]


class EditRoundForm(RoundForm):
    """It remembers what it showed, so that saving it never puts back what someone else has changed since."""

    def __init__(self, data: QueryDict | None, round_: Round) -> None:
        super().__init__(data, initial=forms.model_to_dict(round_), prefix=f"round-{round_.number}")
        self.round = round_
        self.fields["circuit"].widget.attrs["placeholder"] = "Circuit"
        for name, field in self.fields.items():
            field.show_hidden_initial = True
            field.widget.attrs["aria-label"] = f"Round {round_.number} {name}"

    @property
    def changes(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data}


class NamedRoundForm(EditRoundForm):
    name = NameField(required=False, help_text="Blank shows the circuit.")


class DatesForm(forms.Form):
    start = forms.IntegerField(label="From round", min_value=1, max_value=2 * MAX_ROUNDS)
    first = DayField(label="Its date")
    time = ClockField(label="Start time", required=False)
    rhythm = TermField(Rhythm, label="Then")
