"""A league's drivers, teams and players."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from league.forms.fields import NamedChoiceField, NameField, TermField
from league.models import Driver, Named, Player
from rules.championship.terms import Skill


class NameForm(forms.Form):
    name = NameField(label=_("Name"))


class TeamForm(NameForm):
    colour = forms.CharField(label=_("Colour"), widget=forms.ColorInput)


class DriverForm(NameForm):
    player = NamedChoiceField(Player.objects.none(), label=_("Player"), required=False, empty_label=_("Nobody"))
    skill = TermField(Skill, label=_("Bot skill"), help_text=_("How well this driver does in simulated races."))

    def __init__(self, data: QueryDict | None, driver: Driver) -> None:
        super().__init__(data, initial=forms.model_to_dict(driver))
        self.fields["player"].queryset = driver.league.players.all()  # type: ignore[attr-defined]


class AliasForm(forms.Form):
    alias = NameField(label=_("Another spelling"))


class MergeForm(forms.Form):
    def __init__(self, data: QueryDict | None, duplicate: Named) -> None:
        super().__init__(data)
        others = type(duplicate).objects.filter(league=duplicate.league).exclude(pk=duplicate.pk)
        self.fields["into"] = NamedChoiceField(
            others, label=_("%(name)s is really") % {"name": duplicate}, empty_label=_("Choose…")
        )
