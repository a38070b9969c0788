"""A season's drivers, and the figures that they bring."""

from functools import partial

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from league.forms.fields import NamedChoiceField, NameField, TermField
from league.forms.pasted.columns import PastedColumn
from league.forms.pasted.lists import PastedList
from league.local_formats import local_points
from league.models import Driver, Entry, Team
from league.wording import words
from rules.championship.facts import Opening
from rules.championship.points import Points, parse_points
from rules.championship.terms import Role
from rules.errors import RuleError

ROLE_HELP = _("An alternate stands in for a regular. A guest races and scores nothing.")


class ListForm(forms.Form):
    text = forms.CharField(
        label=_("Drivers"),
        max_length=100_000,
        strip=False,
        help_text=_("A team or a driver on each line, or columns from a spreadsheet. You check it before it is saved."),
        widget=forms.Textarea(
            # Translators: an example of a list. The word in brackets must be one of ENTRY_ROLES in the code.
            {"rows": 7, "placeholder": _("Red: Ada, Bo\nBlue: Cy, Di, Ed (alternate)"), "spellcheck": "false"}
        ),
    )
    own_players = forms.BooleanField(
        label=_("A new driver with no player listed is played by someone of that name"), required=False, initial=True
    )


class ColumnsForm(forms.Form):
    """What each column of a pasted list holds."""

    def __init__(self, pasted: PastedList, answers: QueryDict | None) -> None:
        names = [f"column-{index}" for index in range(len(pasted.columns))]
        super().__init__(answers or dict(zip(names, pasted.columns, strict=True)))
        for index, name in enumerate(names):
            self.fields[name] = TermField(PastedColumn, label=f"{', '.join(pasted.sample(index))} …")


class EntrantForm(forms.Form):
    driver = NameField(label=_("Driver"), suggestions="drivers")
    team = NameField(
        label=_("Team"), required=False, suggestions="teams", help_text=_("One of the league's, or a new one.")
    )
    player = NameField(
        label=_("Player"),
        required=False,
        suggestions="players",
        help_text=_("Blank gives a new driver a player of that name."),
    )
    role = TermField(Role, label=_("Role"), help_text=ROLE_HELP)


class EntryForm(forms.Form):
    team = NamedChoiceField(Team.objects.none(), label=_("Team"), required=False, empty_label=_("No team"))
    whole_season = forms.ChoiceField(
        label=_("The team applies"),
        choices=[
            ("", _("From now on: the old team keeps what was won for it")),
            ("yes", _("To the whole season, as a correction")),
        ],
        required=False,
        initial="",
        widget=forms.RadioSelect,
    )
    role = TermField(Role, label=_("Role"), help_text=ROLE_HELP)
    ranked = forms.BooleanField(
        label=_("Ranked"), required=False, help_text=_("An unranked driver stays in the table, below the others.")
    )

    def __init__(self, data: QueryDict | None, entry: Entry) -> None:
        super().__init__(data, initial=forms.model_to_dict(entry))
        self.fields["team"].queryset = entry.season.league.teams.all()  # type: ignore[attr-defined]
        if not entry.driver.results.filter(round__season=entry.season).exists():
            del self.fields["whole_season"]


class PointsField(forms.Field):
    widget = forms.TextInput({"inputmode": "decimal", "autocomplete": "off"})

    def prepare_value(self, value: str | Points | None) -> str | None:
        return value if value is None or isinstance(value, str) else local_points(value)

    def to_python(self, value: str | None) -> Points:
        try:
            return parse_points(value) if value and value.strip() else 0
        except RuleError as error:
            raise forms.ValidationError(words(error.message)) from None


class OpeningForm(forms.Form):
    """One driver's or one team's line."""

    def __init__(self, data: QueryDict | None, who: Driver | Team, stored: Opening) -> None:
        initial = {name: value for name, value in stored._asdict().items() if value}
        super().__init__(data, initial=initial, prefix=f"{who._meta.model_name}-{who.pk}")
        self.who, self.opening = who, stored
        self.fields = _driver_figures() if isinstance(who, Driver) else _team_figures()
        # Only what differs from what the page showed is saved, in case someone else has typed other lines.
        for field in self.fields.values():
            field.show_hidden_initial = True

    def clean(self) -> None:
        if self.has_changed() and not self.errors:
            typed = {name: self.cleaned_data[name] or Opening._field_defaults[name] for name in self.changed_data}
            self.opening = self.opening._replace(**typed)


_count = partial(forms.IntegerField, min_value=0, max_value=1000, required=False)


def _driver_figures() -> dict[str, forms.Field]:
    return {
        "two_years_ago": PointsField(label=_("Points two years ago"), required=False),
        "last_year": PointsField(label=_("Points last year"), required=False),
        "spent": _count(label=_("Driver Points spent")),
        "injured": forms.BooleanField(label=_("Injured: misses the first race"), required=False),
    }


def _team_figures() -> dict[str, forms.Field]:
    return {
        "two_years_ago": _count(label=_("Wins two years ago")),
        "last_year": _count(label=_("Wins last year")),
        "spent": _count(label=_("Team Points spent")),
        "last_rank": _count(label=_("Place last year"), min_value=1),
    }
