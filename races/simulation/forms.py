from collections.abc import Sequence

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, gettext_lazy

from races.simulation.services import MAX_SEED
from races.tracks.selectors import AvailableTrack, track_choices
from rules.championship.terms import Game


class _Seeded(forms.Form):
    seed = forms.IntegerField(
        label=gettext_lazy("Seed"),
        required=False,
        min_value=0,
        max_value=MAX_SEED,
        help_text=gettext_lazy("Optional. The same seed gives the same races."),
    )


class SimulationForm(_Seeded):
    """The button pressed gives the round, or none for the rest of the season."""

    round = forms.IntegerField(required=False, min_value=1, max_value=10_000)


class ExhibitionForm(_Seeded):
    def __init__(self, data: QueryDict | None, tracks: Sequence[AvailableTrack], game: str) -> None:
        super().__init__(data, auto_id="exhibition_%s")
        label = gettext("Circuit") if game == Game.FORMULE_DE else gettext("Board")
        self.fields["track"] = forms.ChoiceField(label=label, choices=track_choices(tracks))
        self.order_fields(["track"])
