"""Leaving, questions and decisions, and the table rules."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from league.forms.field import PointsField
from league.forms.fields import NameField
from league.forms.night.fields import NamedField, NumberField
from league.models import Driver, Round, Season
from league.models.questions import MAX_QUESTION
from league.models.races import MAX_PLACE
from league.models.seasons import MAX_TABLE_RULES
from league.selectors.facts import season_record
from league.selectors.seasons import last_played


class LeavingForm(forms.Form):
    replacement = NameField(
        label=_("Replaced by"),
        required=False,
        suggestions="replacements",
        help_text=_("An alternate or a new name, who takes the seat but not the points. Blank leaves it empty."),
    )

    def __init__(self, data: QueryDict | None, season: Season) -> None:
        super().__init__(data)
        last, record = last_played(season), season_record(season)
        rounds = [(each.number, gettext("Round %(round)s") % {"round": each.number}) for each in record.facts.rounds]
        self.fields["after_round"] = forms.TypedChoiceField(
            label=gettext("Leaves after"),
            choices=[(0, gettext("No round: before the first")), *rounds],
            coerce=int,
            initial=last.number if last else 0,
        )
        self.order_fields(["after_round"])


class QuestionForm(forms.Form):
    text = forms.CharField(
        label=_("What do you think is wrong?"),
        help_text=_("Members see it at once. It is published with the organiser’s decision, under your name."),
        max_length=MAX_QUESTION,
        widget=forms.Textarea({"rows": 5}),
    )


class DecisionForm(forms.Form):
    decision = forms.CharField(
        label=_("Decision"),
        help_text=_("It is published with the round, below the question."),
        max_length=MAX_QUESTION,
        widget=forms.Textarea({"rows": 4}),
    )
    places = NumberField(_("Places to drop"), min_value=1, max_value=MAX_PLACE)
    disqualified = forms.BooleanField(label=_("Disqualify instead"), required=False)
    points = PointsField(label=_("Points to dock"), required=False)

    def __init__(self, data: QueryDict | None, round_: Round) -> None:
        super().__init__(data)
        drivers = Driver.objects.filter(results__round=round_)
        self.fields["driver"] = NamedField(gettext("Penalty for"), drivers, gettext("Nobody"), required=False)
        self.order_fields(["decision", "driver"])

    def clean_places(self) -> int:
        return self.cleaned_data["places"] or 0


class TableRulesForm(forms.Form):
    text = forms.CharField(
        label=_("The club’s own rules"),
        help_text=_("Such as what happens to a die that falls off the table. The next season starts with a copy."),
        max_length=MAX_TABLE_RULES,
        required=False,
        widget=forms.Textarea({"rows": 12}),
    )
