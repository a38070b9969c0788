from collections.abc import Sequence

from django import forms
from django.http import QueryDict

from races.lab.services import FEWEST_RACES, MOST_RACES, USUAL_RACES
from races.tracks.selectors import Track
from rules.championship.terms import OptionalRule


class ExperimentForm(forms.Form):
    rule = forms.TypedChoiceField(label="Optional rule", choices=OptionalRule.choices, coerce=OptionalRule)
    races = forms.IntegerField(
        initial=USUAL_RACES,
        min_value=FEWEST_RACES,
        max_value=MOST_RACES,
        help_text=f"Up to {MOST_RACES:,}. Four times as many races halve the margins, and take four times as long.",
    )

    def __init__(self, data: QueryDict | None, tracks: Sequence[Track], rule: str) -> None:
        super().__init__(data, initial={"rule": rule})
        names = dict.fromkeys(track.name for track in tracks)
        self.fields["circuit"] = forms.ChoiceField(choices=[(name, name) for name in names])
        self.order_fields(["rule", "circuit"])
