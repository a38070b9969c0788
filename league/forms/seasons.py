"""Opening a season, and its calendar."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from league.forms.fields import ClockField, DayField, NameField, TermField, term_choices
from league.models import Round, Season
from league.models.seasons import MAX_NOTE, MAX_VENUE
from league.services.planning import Circuits, Rhythm
from league.wording import words
from rules.championship.presets import PRESETS
from rules.championship.settings import MAX_ROUNDS
from rules.championship.terms import Game


class WeeksField(forms.IntegerField):
    def __init__(self) -> None:
        super().__init__(label=_("Weeks apart"), min_value=1, max_value=52, initial=1, required=False)

    def clean(self, value: object) -> int:
        return super().clean(value) or 1


class NewSeasonForm(forms.Form):
    name = NameField(label=_("Season name"))
    game = TermField(Game, label=_("Game"))
    preset = forms.ChoiceField(
        label=_("Rules"),
        required=False,
        help_text=_("Any of them can be changed afterwards."),
        widget=forms.RadioSelect,  # a menu would cut off each one's summary
    )
    carry_field = forms.BooleanField(required=False, initial=True)
    rounds = forms.IntegerField(
        label=_("Races"),
        min_value=0,
        max_value=MAX_ROUNDS,
        required=False,
        help_text=_(
            "Blank is as many as in a season that is repeated, or else as the rules allow. Type 0 to add them one at "
            "a time."
        ),
    )
    circuits = TermField(Circuits, label=_("Circuits"), required=False, empty_value=Circuits.LAST_SEASON)
    first = DayField(label=_("First race"), required=False)
    time = ClockField(label=_("Start time"), required=False)
    rhythm = TermField(Rhythm, label=_("Then"), required=False, empty_value=Rhythm.WEEKLY)
    weeks = WeeksField()

    def __init__(self, data: QueryDict | None, earlier: Sequence[Season], name: str) -> None:
        super().__init__(data, initial={"name": name, "game": earlier[-1].game if earlier else None})
        described = gettext("%(name)s: %(summary)s")
        presets = [
            (key, described % {"name": words(preset.name), "summary": words(preset.summary)})
            for key, preset in PRESETS.items()
        ]
        if len({each.game for each in earlier}) > 1:
            presets.insert(0, ("", gettext("As in that game's last season")))
            self.fields["carry_field"].label = _("Carry over the drivers and teams of that game's last season")
        elif earlier:
            presets.insert(0, ("", _("As in %(season)s") % {"season": earlier[-1]}))
            self.fields["carry_field"].label = _("Carry over the drivers and teams of %(season)s") % {
                "season": earlier[-1]
            }
        else:
            del self.fields["carry_field"]
            self.fields["circuits"].choices = term_choices(Circuits)[1:]  # type: ignore[attr-defined]
        self.fields["preset"].choices = presets  # type: ignore[attr-defined]
        self.initial["preset"] = presets[0][0]


class SeasonNameForm(forms.Form):
    name = NameField(label=_("Season name"), help_text=_("Its address stays, so links keep working."))


class RoundForm(forms.Form):
    circuit = NameField(label=_("Circuit"), required=False, suggestions="circuits")
    date = DayField(label=_("Date"), required=False)
    time = ClockField(label=_("Time"), required=False)


class NewRoundForm(RoundForm):
    number = forms.IntegerField(label=_("Round"))

    field_order = ["number"]


class EditRoundForm(RoundForm):
    """A round's details. It remembers what it showed, so saving never puts back what someone else has changed."""

    def __init__(self, data: QueryDict | None, round_: Round) -> None:
        super().__init__(data, initial=forms.model_to_dict(round_), prefix=f"round-{round_.number}")
        self.round = round_
        self.fields["circuit"].widget.attrs["placeholder"] = _("Circuit")
        labels = {
            "name": _("Round %(number)s name"),
            "circuit": _("Round %(number)s circuit"),
            "date": _("Round %(number)s date"),
            "time": _("Round %(number)s time"),
        }
        for name, field in self.fields.items():
            field.show_hidden_initial = True
            if name in labels:
                field.widget.attrs["aria-label"] = labels[name] % {"number": round_.number}

    @property
    def changes(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data}


class NamedRoundForm(EditRoundForm):
    name = NameField(label=_("Name"), required=False, help_text=_("Blank shows the circuit."))
    venue = forms.CharField(label=_("Venue"), required=False, max_length=MAX_VENUE, help_text=_("Only members see it."))
    host = NameField(label=_("Host"), required=False, suggestions="players")
    note = forms.CharField(
        label=_("Note"),
        required=False,
        max_length=MAX_NOTE,
        widget=forms.Textarea({"rows": 3}),
        help_text=_("Anyone who can see the league sees the host and the note, so keep addresses in the venue."),
    )


class DatesForm(forms.Form):
    start = forms.IntegerField(label=_("From round"), min_value=1, max_value=2 * MAX_ROUNDS)
    first = DayField(label=_("Its date"))
    time = ClockField(label=_("Start time"), required=False)
    rhythm = TermField(Rhythm, label=_("Then"))
    weeks = WeeksField()
