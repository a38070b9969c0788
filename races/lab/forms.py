from collections.abc import Sequence

from django import forms
from django.http import QueryDict
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from league.wording import words
from races.lab.services import FEWEST_RACES, MOST_RACES, USUAL_RACES
from races.tracks.selectors import AvailableTrack, track_choices
from rules.championship.terms import OptionalRule


class ExperimentForm(forms.Form):
    rule = forms.TypedChoiceField(
        label=_("Optional rule"),
        choices=lambda: [(rule.value, words(rule.message)) for rule in OptionalRule],
        coerce=OptionalRule,
    )
    races = forms.IntegerField(
        label=_("Races"),
        initial=USUAL_RACES,
        min_value=FEWEST_RACES,
        max_value=MOST_RACES,
        help_text=format_lazy(
            _("Up to {most}. Four times as many races halve the margins, and take four times as long."), most=MOST_RACES
        ),
    )

    def __init__(self, data: QueryDict | None, tracks: Sequence[AvailableTrack], rule: str) -> None:
        super().__init__(data, initial={"rule": rule})
        self.fields["circuit"] = forms.ChoiceField(label=_("Circuit"), choices=track_choices(tracks))
        self.order_fields(["rule", "circuit"])
