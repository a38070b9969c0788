"""Asking to join, and approving that."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from league.forms.fields import NameField, term_choices
from league.models import JoinRequest, Season
from league.selectors.joining import driver_named, player_named
from rules.championship.terms import Role


class NameForm(forms.Form):
    name = NameField(label=_("Your name"), help_text=_("On a new phone? Type the name that you had."))


class ApprovalForm(forms.Form):
    """An organiser's approval of a request to join.

    It asks only what this request leaves open. `holder` is the player of that name, if they have a login.
    """

    name = NameField(label=_("Plays as"), suggestions="players")
    role = forms.TypedChoiceField(coerce=Role, empty_value=None, required=False, initial=Role.REGULAR)
    new_phone = forms.BooleanField(
        label=_("This is their new phone: sign the old one out of the league"), required=False
    )

    def __init__(self, data: QueryDict | None, asked: JoinRequest, season: Season | None) -> None:
        super().__init__(data, prefix=f"request-{asked.pk}")
        name = self["name"].data or asked.name
        player, driver = player_named(asked.league, name), driver_named(asked.league, name)
        self.asked, self.is_new = asked, not (player or driver)
        self.holder = player if player and player.user_id not in (None, asked.user_id) else None
        self.initial["name"] = player.name if player else asked.name
        if self.holder is None:
            del self.fields["new_phone"]
        drivers = [*(player.drivers.all() if player else ()), *([driver] if driver else ())]
        if season is None or season.entries.filter(driver__in=drivers).exists():
            del self.fields["role"]
        else:
            self.fields["role"].label = gettext("Races in %(season)s as") % {"season": season}
            self.fields["role"].choices = [*term_choices(Role), ("", gettext("Does not race"))]  # type: ignore[attr-defined]
