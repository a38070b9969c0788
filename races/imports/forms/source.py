"""The file to import, and the season that it is for."""

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from league.models import League
from league.names import MAX_NAME, name_key, slug_from, tidy
from league.wording import words
from races.imports.reading.loading import check_size
from races.imports.request import EVERY_SEASON
from rules.errors import RuleError


class SourceForm(forms.Form):
    season = forms.CharField(
        label=_("Season"),
        max_length=MAX_NAME,
        required=False,
        help_text=_("Such as 2025. It is made if the league lacks it. Leave it blank for a file with a tab a year."),
    )
    file = forms.FileField(
        label=_("File"),
        required=False,
        help_text=_("CSV, TSV, xlsx, xls or ods, up to 10 MB."),
        widget=forms.FileInput(attrs={"accept": ".csv,.tsv,.txt,.xlsx,.xls,.ods"}),
    )
    text = forms.CharField(
        label=_("Or paste it"),
        required=False,
        strip=False,
        help_text=_("Cells copied from a spreadsheet, or just the finishing order, a name on each line."),
        widget=forms.Textarea(attrs={"rows": 8, "spellcheck": "false"}),
    )

    def clean(self) -> None:
        file, text = self.cleaned_data.get("file"), self.cleaned_data.get("text", "").strip()
        if "file" in self.errors or "text" in self.errors:
            return
        if file and text:
            self.add_error("file", gettext("Give a file or pasted text, not both."))
        elif not file and not text:
            self.add_error("file", gettext("Choose a file, or paste below."))
        else:
            try:
                check_size(file.size if file else len(self.content()))
            except RuleError as refusal:
                self.add_error("file" if file else "text", words(refusal.message))

    def content(self) -> bytes:
        file = self.cleaned_data["file"]
        return bytes(file.read() if file else self.cleaned_data["text"].encode("utf-8-sig"))

    def file_name(self) -> str:
        return str(self.cleaned_data["file"] or "")


def season_called(league: League, typed: str) -> tuple[str, str]:
    """The slug and the name of the season that was typed, which may be one that the league has."""
    name = tidy(typed)
    if not name:
        return EVERY_SEASON, ""
    known = next((each.slug for each in league.seasons.all() if name_key(each.name) == name_key(name)), None)
    return known or slug_from(name, "season"), name
