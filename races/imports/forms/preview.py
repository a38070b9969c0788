"""The preview's controls. They follow from the report, and each one changes one of the import's choices."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from django import forms
from django.utils.html import escape
from django.utils.translation import gettext, pgettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from league.forms.fields import term_choices
from league.models import League, Season
from league.names import MAX_NAME, alphabetical, name_key
from league.sheets.roles import ColumnRole
from league.sheets.words import MEANINGS
from league.wording import words
from races.imports.forms.setting_values import typed_value, value_to_type
from races.imports.merging.matching import LEAVE_OUT
from races.imports.merging.three_way import Side
from races.imports.reading.choices import EVERY_SHEET, Cells, Choices, DateOrder
from races.imports.reading.mapping import Layout, LineRole
from races.imports.report import ColumnRead, Difference, Report, ReportedQuestion, RoundRead
from races.imports.settings import LABELS, label_of
from rules.championship.settings import MAX_ROUNDS, MAX_TEXT, SETTINGS

_MOST_CONTROLS = 60  # of one kind at a time; the next preview offers the rest
_MOST_RADIOS, _MOST_IN_A_MENU = 4, 200
_ENCODINGS = {
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "cp1252": _("Western European (Windows-1252)"),
    "cp1250": _("Central European (Windows-1250)"),
    "cp1251": _("Cyrillic (Windows-1251)"),
    "cp1253": _("Greek (Windows-1253)"),
    "cp1254": _("Turkish (Windows-1254)"),
    "mac_roman": _("Western European (Mac)"),
    "cp850": _("Western European (DOS)"),
    "cp932": _("Japanese (Shift JIS)"),
    "gb18030": _("Chinese (GB 18030)"),
}
_SEPARATORS = {
    "comma": pgettext_lazy("between cells", "Commas"),
    "semicolon": pgettext_lazy("between cells", "Semicolons"),
    "tab": pgettext_lazy("between cells", "Tabs"),
    "bar": pgettext_lazy("between cells", "Bars"),
    "spaces": pgettext_lazy("between cells", "Spaces"),
    "none": _("Nothing: each line is one cell"),
}
_GRIDS = (Layout.WIDE_PLACES, Layout.WIDE_POINTS, Layout.TURNED_PLACES, Layout.TURNED_POINTS)
_Options = Iterable[tuple[str, Any]]


@dataclass(frozen=True)
class DifferenceGroup:
    """The differences in one round or sheet, with the control that decides them if there is one."""

    differences: list[Difference]
    field: forms.BoundField | None = None


def grouped(differences: Iterable[Difference]) -> list[DifferenceGroup]:
    return [DifferenceGroup(list(group)) for _, group in groupby(differences, lambda each: (each.key, each.where))]


class PreviewForm(forms.Form):
    """The answers and corrections on an import's preview.

    A field is named by its key in `Choices.answered`, and a key has one field.
    """

    def __init__(self, report: Report, choices: Choices, league: League, season: Season | None, data: Any) -> None:
        super().__init__(data, use_required_attribute=False, auto_id=True)
        self.report, self.previewed = report, choices
        self.questions = [(each, self._ask(each)) for each in (report.questions + report.answered)[:_MOST_CONTROLS]]
        self.behind = [self._with_override(group) for group in grouped(report.behind)]
        self.changes = [self._with_override(group, only_if_on=True) for group in grouped(report.changes)]
        self.new_drivers = list(self._names("drivers", report.new_drivers, league.drivers.all()))
        self.players = self._players() if report.new_drivers else None
        self.new_teams = list(self._names("teams", report.new_teams, league.teams.all()))
        self.rounds = [(each, self._round(each, season)) for each in report.rounds]
        self.columns = list(filter(None, map(self._column, report.columns)))
        self.file_options = list(filter(None, self._file_options()))
        self.settings = list(filter(None, self._settings()))

    def _add(self, key: str, field: forms.Field) -> forms.BoundField | None:
        if key in self.fields:
            return None
        field.widget.attrs["id"] = f"choice-{len(self.fields)}"  # a key may hold any text
        self.fields[key] = field
        return self[key]

    def _menu(self, key: str, label: Any, options: _Options, initial: str, **more: Any) -> forms.BoundField | None:
        return self._add(key, forms.ChoiceField(label=label, choices=options, initial=initial, required=False, **more))

    def _text(self, key: str, label: Any, initial: str = "", most: int = MAX_NAME) -> forms.BoundField | None:
        return self._add(key, forms.CharField(label=label, max_length=most, initial=initial, required=False))

    def _given(self, key: str) -> str:
        name, _, entry = key.partition(":")
        return str(getattr(self.previewed, name).get(entry, "") if entry else getattr(self.previewed, name))

    def _ask(self, question: ReportedQuestion) -> forms.BoundField | None:
        """The field for a question.

        It may be left open, since correcting a column or the encoding can make it go away.
        """
        key, label, options = question.key, words(question.text), [(v, words(text)) for v, text in question.options]
        if not options:
            return self._text(key, label)
        if len(options) <= _MOST_RADIOS:
            return self._menu(key, label, options, question.answer, widget=forms.RadioSelect)
        return self._menu(key, label, [("", gettext("Choose")), *options], question.answer)

    def _with_override(self, group: DifferenceGroup, *, only_if_on: bool = False) -> DifferenceGroup:
        key = group.differences[0].key
        is_on = bool(key) and self._given(key) == Side.REPLACE
        if not key or (only_if_on and not is_on):
            return group
        options = [("", gettext("Keep what Pitwall has")), (Side.REPLACE.value, gettext("Take what the file says"))]
        field = self._menu(key, gettext("Changed in Pitwall only"), options, Side.REPLACE if is_on else "")
        return replace(group, field=field)

    def _names(self, kind: str, new: list[str], known: Iterable[object]) -> Iterator[forms.BoundField]:
        """Any new name may be one that the league has. An earlier answer can be changed."""
        told: dict[str, str] = getattr(self.previewed, kind)
        names = sorted(map(str, known), key=alphabetical)
        as_new = gettext("A new driver") if kind == "drivers" else gettext("A new team")
        for name in [*told, *(new[:_MOST_CONTROLS] if names else [])]:
            key, meant = f"{kind}:{name}", told.get(name, "")
            is_new = name_key(meant or name) == name_key(name)
            if len(names) > _MOST_IN_A_MENU or not (is_new or meant in names):
                field = self._text(key, gettext("“%(name)s” is") % {"name": name}, meant)
            else:
                same = [(each, gettext("The same as %(name)s") % {"name": each}) for each in names]
                field = self._menu(key, name, [(meant if is_new else name, as_new), *same], meant)
            yield from [field] if field else []

    def _players(self) -> forms.BoundField | None:
        options = [("", gettext("A player of the same name")), ("none", gettext("No player"))]
        field = forms.TypedChoiceField(
            label=gettext("Where the file names no player"),
            choices=options,
            coerce=bool,
            empty_value=False,  # type: ignore[arg-type]  # the stubs allow only text
            initial="none" if self.previewed.no_players else "",
            required=False,
        )
        return self._add("no_players", field)

    def _round(self, read: RoundRead, season: Season | None) -> forms.BoundField | None:
        if not read.key or len(self.report.rounds) > _MOST_CONTROLS or self.previewed.round:
            return None
        titles = {each.number: each.name or each.circuit for each in season.rounds.all()} if season else {}
        titles.pop(read.number, None)  # which stands beside the menu
        last = min(max(0, *titles, *(each.number for each in self.report.rounds)) + 1, MAX_ROUNDS)
        options = [
            (
                str(number),
                " · ".join(filter(None, (gettext("Round %(number)s") % {"number": number}, titles.get(number)))),
            )
            for number in range(1, max(last, read.number) + 1)
        ]
        label = gettext("Where %(race)s goes") % {"race": words(read.shown_title)}
        return self._menu(read.key, label, [*options, (LEAVE_OUT, gettext("Leave it out"))], str(read.number))

    def _column(self, column: ColumnRead) -> forms.BoundField | None:
        headers = [each.header for each in self.report.columns]
        name = column.header if column.header and headers.count(column.header) == 1 else column.letter
        label = gettext("Column %(letter)s: %(header)s") if column.header else gettext("Column %(letter)s")
        example = (
            gettext("Such as %(text)s") % {"text": column.sample[:40]}
            if column.sample
            else pgettext("a column", "Empty")
        )
        return self._menu(
            f"columns:{name}",
            label % {"letter": column.letter, "header": column.header},
            term_choices(ColumnRole),
            column.role,
            help_text=escape(example),
            disabled=self.report.layout == Layout.WORKBOOK,
        )

    def _file_options(self) -> Iterator[forms.BoundField | None]:
        report, previewed = self.report, self.previewed
        offered: dict[str, tuple[str, _Options]] = {}
        if len(report.sheets) > 1:
            every = (EVERY_SHEET, gettext("All of them, in order"))
            offered["sheet"] = pgettext("in a workbook", "Sheet"), [*((name, name) for name in report.sheets), every]
        if not report.sheets:
            offered["encoding"] = gettext("Encoding"), _ENCODINGS.items()
            offered["separator"] = gettext("Cells are separated by"), _SEPARATORS.items()
        if report.layout in _GRIDS:
            offered["cells"] = gettext("The cells hold"), term_choices(Cells)
        if previewed.dates or any(each.date for each in report.rounds):
            offered["dates"] = gettext("Dates"), term_choices(DateOrder)
        for key, (label, options) in offered.items():
            yield self._menu(key, label, [("", gettext("Work it out")), *options], getattr(previewed, key))
        for line, role in list((report.lines | previewed.lines).items())[:_MOST_CONTROLS]:
            yield self._menu(f"lines:{line}", gettext("Line %(line)s") % {"line": line}, term_choices(LineRole), role)
        meanings = [(value, words(label)) for value, label in MEANINGS.items()]
        for word, meaning in sorted(report.statuses.items()):
            yield self._menu(f"statuses:{word}", gettext("“%(word)s” means") % {"word": word}, meanings, meaning)
        for name, answer in previewed.answers.items():
            if answer == LEAVE_OUT:
                options = [(LEAVE_OUT, gettext("Leave it out")), ("", gettext("Import it"))]
                label = gettext("The file's race %(position)s") % {"position": name.rpartition("-")[2]}
                yield self._menu(f"answers:{name}", label, options, answer)

    def _settings(self) -> Iterator[forms.BoundField | None]:
        for key, text in self.previewed.settings.items():
            yield self._text(f"settings:{key}", words(label_of(key)), value_to_type(key, text), MAX_TEXT)
        options = [("", pgettext("no rule", "None")), *((key, words(label_of(key))) for key in (*SETTINGS, *LABELS))]
        yield self._menu("setting", gettext("Change a rule of the season"), options, "")
        yield self._text("value", gettext("Its new value"), most=MAX_TEXT)

    def choices(self) -> Choices:
        """All that the next preview is told. A blank takes an earlier answer back."""
        choices, data = self.previewed, self.cleaned_data
        for key in self._changed():
            name, _, entry = key.partition(":")
            if data[key] or not entry:
                choices = choices.answered(key, typed_value(entry, data[key]) if name == "settings" else data[key])
            else:
                kept: dict[str, Any] = {name: {k: v for k, v in getattr(choices, name).items() if k != entry}}
                choices = replace(choices, **kept)
        setting = data["setting"]
        return choices.answered(f"settings:{setting}", typed_value(setting, data["value"])) if setting else choices

    def _changed(self) -> list[str]:
        return [key for key in self.changed_data if key not in ("setting", "value") and key in self.data]

    def needs_another_look(self) -> bool:
        return self.report.blocked or self.choices() != self.previewed
