"""A league's own settings."""

from django import forms
from django.http import QueryDict
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from league.models.leagues import languages
from league.names import MAX_NAME
from league.services.leagues import time_zones


def _zones() -> list[tuple[str, str]]:
    places = sorted(name for name in time_zones() if "/" in name and not name.startswith("Etc/"))
    others = sorted(time_zones() - {*places, "UTC", "localtime", "Factory"})
    return [(name, name.replace("_", " ")) for name in ("UTC", *places, *others)]


class LeagueForm(forms.Form):
    name = forms.CharField(label=_("League name"), max_length=MAX_NAME)
    time_zone = forms.ChoiceField(
        label=_("Time zone"), choices=_zones, help_text=_("The calendar's times are on this clock.")
    )
    language = forms.ChoiceField(
        label=_("Language"),
        choices=languages,
        required=False,
        help_text=_(
            "For pictures, notices, the calendar feed and the published site. Each reader picks their own for pages."
        ),
    )
    is_public = forms.BooleanField(
        label=_("Public"),
        required=False,
        initial=True,
        help_text=_("Anyone can read a public league. Only members can read a private one."),
    )


class NewLeagueForm(LeagueForm):
    slug = forms.CharField(
        label=_("Address"),
        required=False,
        help_text=_("The league's part of every link, for good. Blank takes it from the name."),
    )

    def __init__(self, data: QueryDict | None) -> None:
        super().__init__(data, initial={"language": get_language()})
        self.fields["name"].widget.attrs["autofocus"] = True
        if data is None:
            self.fields["time_zone"].widget.attrs["data-own-zone"] = True


class LogoForm(forms.Form):
    file = forms.FileField(
        label=_("Picture"),
        help_text=_("A PNG, JPEG, WebP or GIF of up to 10 MB. A square one looks best, and it is shown on black."),
        widget=forms.FileInput({"accept": "image/png,image/jpeg,image/webp,image/gif"}),
    )
