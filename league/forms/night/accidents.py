"""An accident's dice, and what follows the end of a career."""

from django import forms
from django.http import QueryDict

from league.forms.night.fields import NumberField
from league.models import Accident
from league.names import MAX_NAME
from rules.championship.accidents import AccidentRules
from rules.championship.terms import Session


def _up_to(roll: int) -> str:
    return {1: "1", 2: "1 or 2"}.get(roll, f"1 to {roll}")


class AccidentForm(forms.Form):
    """With `by_server`, the dice are not read."""

    def __init__(self, data: QueryDict | None, rules: AccidentRules, session: Session, first_lap: bool) -> None:
        super().__init__(data)
        self.by_server = data is not None and "by_server" in data
        if session is Session.RACE:
            self.fields["first_lap"] = forms.BooleanField(
                label="The leader was still on lap 1", required=False, initial=first_lap
            )
        self.fields["first_roll"] = NumberField(
            "First d20", required=not self.by_server, help_text=f"{_up_to(rules.serious_on)} is serious."
        )
        self.fields["second_roll"] = NumberField(
            "Second, if serious", help_text=f"{_up_to(rules.career_over_on)} ends a career."
        )

    def rolls(self) -> tuple[int, int | None] | None:
        return None if self.by_server else (self.cleaned_data["first_roll"], self.cleaned_data["second_roll"])


class SuccessorForm(forms.Form):
    name = forms.CharField(
        label="The new driver's name", max_length=MAX_NAME, help_text="Starts on 0 points, from the next race."
    )


class FateForm(SuccessorForm):
    fate = forms.TypedChoiceField(
        label="The driver", choices=Accident.Fate.choices, coerce=Accident.Fate, widget=forms.RadioSelect
    )
    field_order = ["fate"]

    def __init__(self, data: QueryDict | None, accident: Accident, *, has_successor: bool) -> None:
        super().__init__(data, initial={"fate": accident.fate})
        self.fields["name"].required = False
        self.fields["name"].help_text = "Starts on 0 points, from the next race. The player can also name one later."
        if has_successor:
            del self.fields["name"]
