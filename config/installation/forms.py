"""What the owner types before doing something that is hard to take back."""

from django import forms
from django.contrib.auth.models import User
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from league.selectors.accounts import find_user


class BackupFileForm(forms.Form):
    file = forms.FileField(
        label=_("Backup file"),
        help_text=_("You will see what it holds before anything changes."),
        widget=forms.FileInput(attrs={"accept": ".zip"}),
    )


class OwnPasswordForm(forms.Form):
    """Asks for the owner's password again, so that a phone left signed in is not enough."""

    password = forms.CharField(
        label=_("Your password"), strip=False, widget=forms.PasswordInput(attrs={"autocomplete": "current-password"})
    )

    def __init__(self, owner: User, data: QueryDict | None) -> None:
        super().__init__(data)
        self.owner = owner

    def clean_password(self) -> None:
        if not self.owner.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(gettext("That is not your password."))


class HandOverForm(OwnPasswordForm):
    successor = forms.CharField(
        label=_("The new owner’s username"), max_length=150, widget=forms.TextInput(attrs={"autocomplete": "off"})
    )
    with_leagues = forms.BooleanField(
        label=_("Make them an owner of my leagues too"),
        required=False,
        initial=True,
        help_text=_("You stay in those leagues until one of you changes that."),
    )
    field_order = ("successor", "with_leagues", "password")

    def clean_successor(self) -> User:
        if user := find_user(self.cleaned_data["successor"]):
            return user
        raise forms.ValidationError(gettext("No account has that name."))
