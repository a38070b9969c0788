"""A league's drivers, teams and players."""

from django import forms
from django.http import QueryDict

from league.forms.fields import NameField, TermField
from league.models import Driver, Named, Player
from rules.championship.terms import Skill


class NameForm(forms.Form):
    name = NameField()


class TeamForm(NameForm):
    colour = forms.CharField(widget=forms.ColorInput)


class DriverForm(NameForm):
    player = forms.ModelChoiceField(Player.objects.none(), required=False, empty_label="Nobody")
    skill = TermField(Skill, label="Bot skill", help_text="How well this driver does in simulated races.")

    def __init__(self, data: QueryDict | None, driver: Driver) -> None:
        super().__init__(data, initial=forms.model_to_dict(driver))
        self.fields["player"].queryset = driver.league.players.order_by("key")  # type: ignore[attr-defined]


class AliasForm(forms.Form):
    alias = NameField(label="Another spelling")


class MergeForm(forms.Form):
    def __init__(self, data: QueryDict | None, duplicate: Named) -> None:
        super().__init__(data)
        others = type(duplicate).objects.filter(league=duplicate.league).exclude(pk=duplicate.pk).order_by("key")
        self.fields["into"] = forms.ModelChoiceField(others, label=f"{duplicate} is really", empty_label="Choose…")
