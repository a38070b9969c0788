"""An accident's dice, and what follows the end of a career."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, gettext_lazy, pgettext_lazy

from league.forms.night.fields import NumberField
from league.models import Accident
from league.names import MAX_NAME
from rules.championship.accidents import AccidentRules
from rules.championship.terms import Session


def _up_to(roll: int) -> str:
    return str(roll) if roll == 1 else gettext("1 or 2") if roll == 2 else gettext("1 to %(roll)s") % {"roll": roll}


class AccidentForm(forms.Form):
    """An accident's dice. With `by_server`, the server rolls those that were not typed."""

    def __init__(self, data: QueryDict | None, rules: AccidentRules, session: Session, first_lap: bool) -> None:
        super().__init__(data)
        self.by_server = data is not None and "by_server" in data
        if session is Session.RACE:
            self.fields["first_lap"] = forms.BooleanField(
                label=gettext("The leader was still on lap 1"), required=False, initial=first_lap
            )
        self.fields["first_roll"] = NumberField(
            gettext("First d20"),
            required=not self.by_server,
            # Translators: the rolls are “1”, “1 or 2” or “1 to 3”, here and in “ends a career”.
            help_text=gettext("%(rolls)s is serious.") % {"rolls": _up_to(rules.serious_on)},
        )
        self.fields["second_roll"] = NumberField(
            gettext("Second, if serious"),
            help_text=gettext("%(rolls)s ends a career.") % {"rolls": _up_to(rules.career_over_on)},
        )

    def rolls(self) -> tuple[int | None, int | None]:
        return self.cleaned_data["first_roll"], self.cleaned_data["second_roll"]


class SuccessorForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("The new driver's name"),
        max_length=MAX_NAME,
        help_text=gettext_lazy("Starts on 0 points, from the next race."),
    )


class FateForm(SuccessorForm):
    fate = forms.TypedChoiceField(
        label=gettext_lazy("The driver"),
        choices=[
            (Accident.Fate.DIED, gettext_lazy("Died")),
            (Accident.Fate.RETIRED, pgettext_lazy("a driver, from racing", "Retired")),
        ],
        coerce=Accident.Fate,
        widget=forms.RadioSelect,
    )
    field_order = ["fate"]

    def __init__(self, data: QueryDict | None, accident: Accident, *, has_successor: bool) -> None:
        super().__init__(data, initial={"fate": accident.fate})
        self.fields["name"].required = False
        self.fields["name"].help_text = gettext(
            "Starts on 0 points, from the next race. The player can also name one later."
        )
        if has_successor:
            del self.fields["name"]
