"""Signing in, and making an account."""

from typing import Any

from django.contrib.auth import forms as auth
from django.contrib.auth.models import User
from django.utils.translation import gettext_lazy as _

from league.selectors.accounts import find_user

PASSWORD_HELP = _("At least 8 characters, and not a common one.")


class SignInForm(auth.AuthenticationForm):
    error_messages = auth.AuthenticationForm.error_messages | {
        "invalid_login": _("That username and password do not match.")
    }

    def clean_username(self) -> str:
        typed: str = self.cleaned_data["username"]
        user = find_user(typed)
        return user.get_username() if user else typed


class NewAccountForm(auth.UserCreationForm[User]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = _("One word. The members of your leagues will see it.")
        self.fields["username"].error_messages["invalid"] = _("Use letters and digits, with no spaces.")
        self.fields["password1"].help_text = PASSWORD_HELP
        self.fields["password2"].label, self.fields["password2"].help_text = _("Password again"), ""


class NewPasswordForm(auth.SetPasswordForm):  # type: ignore[type-arg]  # generic in the stubs alone
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = PASSWORD_HELP
        self.fields["new_password2"].label, self.fields["new_password2"].help_text = _("New password again"), ""


class ChangePasswordForm(NewPasswordForm, auth.PasswordChangeForm):
    pass
