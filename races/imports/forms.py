"""The file to import, and the corrections that its preview offers."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.html import escape
from django.utils.text import slugify

from league.names import MAX_NAME, clean_slug
from races.imports.reading.choices import EVERY_SHEET, SEPARATORS, Cells, Choices, DateOrder
from races.imports.reading.rows import Layout
from races.imports.reading.sheets import check_size
from races.imports.reading.words import MEANINGS, Role
from races.imports.report import ColumnRead, Report
from races.imports.settings import gather
from rules.errors import RuleError

_MOST_QUESTIONS = 100  # at a time; the next preview asks the rest
_ENCODINGS = {
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "cp1252": "Western European (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "mac_roman": "Western European (Mac)",
    "cp850": "Western European (DOS)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Chinese (GB 18030)",
}
_Options = Iterable[tuple[str, str]]


class SourceForm(forms.Form):
    season = forms.CharField(max_length=50, help_text="Such as 2025. If the league has no such season, it is made.")
    file = forms.FileField(
        required=False,
        help_text="CSV, TSV, xlsx, xls or ods, up to 10 MB.",
        widget=forms.FileInput(attrs={"accept": ".csv,.tsv,.txt,.xlsx,.xls,.ods"}),
    )
    text = forms.CharField(
        label="Or paste it",
        required=False,
        strip=False,
        help_text="Cells copied from a spreadsheet, or just the finishing order, a name on each line.",
        widget=forms.Textarea(attrs={"rows": 8, "spellcheck": "false"}),
    )

    def clean_season(self) -> str:
        try:
            return clean_slug(slugify(self.cleaned_data["season"].replace("/", "-")) or self.cleaned_data["season"])
        except RuleError as refusal:
            raise forms.ValidationError(str(refusal)) from None

    def clean(self) -> None:
        file, text = self.cleaned_data.get("file"), self.cleaned_data.get("text", "").strip()
        if "file" in self.errors:
            return
        if bool(file) == bool(text):
            self.add_error(
                "file", "Give a file or pasted text, not both." if file else "Choose a file, or paste below."
            )
            return
        try:
            check_size(file.size if file else len(self.content()))
        except RuleError as refusal:
            self.add_error("file" if file else "text", str(refusal))

    def content(self) -> bytes:
        file = self.cleaned_data["file"]
        return bytes(file.read() if file else self.cleaned_data["text"].encode("utf-8-sig"))

    def file_name(self) -> str:
        return str(self.cleaned_data["file"] or "")


class PreviewForm(forms.Form):
    """Its fields follow from the report: one for each open question, near match, column and earlier answer."""

    def __init__(self, report: Report, choices: Choices, data: Any = None) -> None:
        super().__init__(data, use_required_attribute=False)
        self.report, self.previewed = report, choices
        self._keys: dict[str, str] = {}  # of `Choices.answered`, by field
        self._namings: dict[str, str] = {}
        self.questions = [self._ask(each.key, each.text, each.options) for each in report.questions[:_MOST_QUESTIONS]]
        self.near_matches = [
            self._ask_about_name(each.kind, each.name, each.candidates)
            for each in report.near_matches[:_MOST_QUESTIONS]
        ]
        self.columns = [(column, self._column(column)) for column in report.columns]
        self.options = [*self._file_options(), *self._earlier_answers(), *self._season_options()]

    def _add(self, field: forms.Field, key: str = "", name: str = "") -> forms.BoundField:
        name = name or f"answer_{len(self._keys)}"
        self.fields[name] = field
        if key:
            self._keys[name] = key
        return self[name]

    def _ask(self, key: str, label: str, options: _Options, initial: str = "") -> forms.BoundField:
        """It may be left open, since correcting a column or the encoding can make it go away."""
        if options:
            offered = options if initial else [("", "Choose"), *options]
            field = forms.ChoiceField(label=label, choices=offered, initial=initial, required=bool(initial))
            return self._add(field, key)
        return self._add(forms.CharField(label=label, max_length=MAX_NAME, initial=initial, required=False), key)

    def _ask_about_name(self, kind: str, name: str, candidates: Iterable[str]) -> forms.BoundField:
        options = [*((each, f"The same as {each}") for each in candidates), (name, f"A new {kind}")]
        field = forms.ChoiceField(label=f"Who is {name}?", choices=options, widget=forms.RadioSelect)
        field.required = "confirm" in self.data
        bound = self._add(field, f"{kind}s:{name}")
        self._namings[bound.name] = name
        return bound

    def _column(self, column: ColumnRead) -> forms.BoundField:
        label = f"Column {column.letter}: {column.header}" if column.header else f"Column {column.letter}"
        field = forms.ChoiceField(label=label, choices=Role.choices(), initial=column.role)
        field.help_text = escape(f"Such as {column.sample[:40]}") if column.sample else "Empty"
        field.disabled = self.report.layout == Layout.WORKBOOK
        return self._add(field, name=f"column_{column.letter}")

    def _file_options(self) -> Iterable[forms.BoundField]:
        report = self.report
        offered: dict[str, _Options] = {}
        if len(report.sheets) > 1:
            offered["sheet"] = [*((name, name) for name in report.sheets), (EVERY_SHEET, "All of them, in order")]
        if not report.sheets:
            offered["encoding"] = _ENCODINGS.items()
            offered["separator"] = [(name, name.capitalize()) for name in SEPARATORS]
        if report.layout in (Layout.WIDE_PLACES, Layout.WIDE_POINTS, Layout.TURNED_PLACES, Layout.TURNED_POINTS):
            offered["cells"] = Cells.choices()
        if self.previewed.dates or any(each.date for each in report.rounds):
            offered["dates"] = DateOrder.choices()
        for key, options in offered.items():
            if key not in self._keys.values():
                choices = [("", "Work it out"), *options]
                field = forms.ChoiceField(choices=choices, required=False, initial=getattr(self.previewed, key))
                yield self._add(field, key, name=key)

    def _earlier_answers(self) -> Iterable[forms.BoundField]:
        for word, meaning in sorted(self.report.statuses.items()):
            yield self._ask(f"statuses:{word}", f"“{word}” means", MEANINGS.items(), meaning)
        for kind, names in (("drivers", self.previewed.drivers), ("teams", self.previewed.teams)):
            for name, meant in sorted(names.items()):
                yield self._ask(f"{kind}:{name}", f"“{name}” is", (), meant)

    def _season_options(self) -> Iterable[forms.BoundField]:
        if self.previewed.round or len(self.report.rounds) <= 1:
            hint = "For a single race. Blank is the next unplayed round; a number replaces that round's result."
            field = forms.IntegerField(min_value=1, required=False, initial=self.previewed.round, help_text=hint)
            yield self._add(field, name="round")
        settings = forms.CharField(
            label="Season settings",
            required=False,
            initial="\n".join(f"{key}={value}" for key, value in self.previewed.settings.items()),
            help_text="One on each line, such as max_races=17 or points=9,6,4,3,2,1.",
            widget=forms.Textarea(attrs={"rows": 3, "spellcheck": "false"}),
        )
        yield self._add(settings, name="settings")

    def clean_settings(self) -> dict[str, str]:
        lines = [line.strip().partition("=") for line in self.cleaned_data["settings"].splitlines() if line.strip()]
        if odd := next((key for key, equals, _ in lines if not equals), None):
            raise forms.ValidationError(f"“{odd}” is not in the form KEY=VALUE.")
        return gather((key, value.strip()) for key, _, value in lines)

    def choices(self) -> Choices:
        """All that the next preview, or the import, is told."""
        data = self.cleaned_data
        choices = replace(self.previewed, round=data.get("round"), settings=data["settings"])
        for name, key in self._keys.items():
            if name in self.changed_data:
                choices = choices.answered(key, data[name])
        headers = [column.header for column, _ in self.columns]
        for column, field in self.columns:
            if field.name in self.changed_data:
                key = column.header if column.header and headers.count(column.header) == 1 else column.letter
                choices = choices.answered(f"columns:{key}", data[field.name])
        return choices

    def needs_another_look(self) -> bool:
        """Whether the import would differ from the preview in more than the names just confirmed."""
        return self.report.blocked or any(name not in self._namings for name in self.changed_data)
