"""Invitations and roles."""

from django import forms
from django.db.models import Q
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from league.forms.fields import NamedChoiceField
from league.models import Access, League, Membership
from league.selectors.accounts import may_invite
from league.services.accounts import INVITATION_DAYS

ROLE_HELP = _("A player reads and votes. An organiser runs the seasons. An owner also manages the members.")
_ROLES = (Access.PLAYER, Access.ORGANISER, Access.OWNER)


def _role_field(roles: list[Access]) -> forms.Field:
    choices = [(role.value, role.label) for role in roles]
    return forms.TypedChoiceField(
        label=_("Role"), choices=choices, coerce=lambda text: Access(int(text)), help_text=ROLE_HELP
    )


def _player_field(league: League, user: int | None = None) -> forms.Field:
    return NamedChoiceField(
        league.players.filter(Q(user=None) | Q(user=user)),
        label=_("Plays as"),
        required=False,
        empty_label=_("Nobody yet"),
        help_text=_("They vote and answer for this player's drivers."),
    )


class InvitationForm(forms.Form):
    def __init__(self, data: QueryDict | None, league: League, held: Access) -> None:
        super().__init__(data)
        self.fields["player"] = _player_field(league)
        self.fields["role"] = _role_field([role for role in _ROLES if may_invite(held, role)])
        self.fields["days"] = forms.TypedChoiceField(
            label=_("Expires after"),
            choices=[(1, _("A day")), (INVITATION_DAYS, _("A week")), (30, _("30 days"))],
            coerce=int,
            initial=INVITATION_DAYS,
        )


class MemberForm(forms.Form):
    def __init__(self, data: QueryDict | None, member: Membership) -> None:
        player = member.league.players.filter(user=member.user).first()
        super().__init__(data, initial={"role": member.role, "player": player})
        self.fields["role"] = _role_field(list(_ROLES))
        self.fields["player"] = _player_field(member.league, member.user_id)
