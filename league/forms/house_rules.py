"""Every setting of a rule set, each with the control that suits its notation."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict
from django.utils.formats import get_format
from django.utils.translation import gettext

from league.forms.fields import term_choices
from league.wording import words
from rules.championship import notation
from rules.championship.ruleset import EXTRAS, RuleSet
from rules.championship.settings import GROUPS, SETTINGS, Setting, SettingGroup
from rules.championship.terms import Game, Term
from rules.errors import RuleError


class FieldGroup(NamedTuple):
    """The fields of one group of settings."""

    name: SettingGroup
    fields: list[forms.BoundField]
    unusual: bool  # it departs from the game's own rules
    has_errors: bool


class OrderWidget(forms.MultiWidget):
    """A menu for each place in an ordered list."""

    def __init__(self, terms: type[Term], label: str) -> None:
        choices = [("", "—"), *term_choices(terms)]
        name = gettext("%(setting)s, choice %(number)s")
        labels = (name % {"setting": label, "number": number} for number in range(1, len(terms) + 1))
        super().__init__([forms.Select({"aria-label": each}, choices) for each in labels])

    def decompress(self, value: str | None) -> list[str]:
        return (value or "").split(",")

    def value_from_datadict(self, data: Mapping[str, object], files: "MultiValueDict[str, Any]", name: str) -> str:  # type: ignore[override]
        return ",".join(filter(None, super().value_from_datadict(data, files, name)))


class HouseRulesForm(forms.Form):
    def __init__(self, data: QueryDict | None, rules: RuleSet, game: Game) -> None:
        super().__init__(data, initial=_as_shown(rules))
        self.rules, self.usual = rules, _as_shown(RuleSet.for_game(game))
        self._groups = {
            name: settings
            for name, settings in GROUPS.items()
            if game is Game.FORMULE_DE or not any(each.key in EXTRAS for each in settings)
        }
        self.fields = {each.key: _field(each) for settings in self._groups.values() for each in settings}

    @classmethod
    def filled_with(cls, rules: RuleSet, game: Game) -> "HouseRulesForm":
        """As if someone had typed these rules in."""
        data = QueryDict(mutable=True)
        for key, value in _as_shown(rules).items():
            if isinstance(SETTINGS[key].notation, notation.ListOf):
                data.update({f"{key}_{place}": term for place, term in enumerate(str(value).split(","))})
            elif value:
                data[key] = str(value)
        return cls(data, rules, game)

    def clean(self) -> dict[str, str]:
        """Every setting as text, with each one that cannot be read marked."""
        texts = {
            key: SETTINGS[key].write(value) if isinstance(value, bool) else value
            for key, value in self.cleaned_data.items()
        }
        for key, text in texts.items():
            try:
                SETTINGS[key].parse(text)
            except RuleError as refusal:
                self.add_error(key, words(refusal.message))
        return texts

    def groups(self) -> Iterator[FieldGroup]:
        for name, settings in self._groups.items():
            fields = [self[each.key] for each in settings]
            unusual = any((field.value() or "") != (self.usual[field.name] or "") for field in fields)
            yield FieldGroup(name, fields, unusual, any(field.errors for field in fields))


def _as_shown(rules: RuleSet) -> dict[str, str | bool]:
    shown: dict[str, str | bool] = {
        key: _local(SETTINGS[key], text).replace("; ", "\n") for key, text in rules.settings().items()
    }
    return shown | {
        key: getattr(rules, key) for key, each in SETTINGS.items() if isinstance(each.notation, notation.Switch)
    }


def _local(setting: Setting, text: str) -> str:
    """The stored text as the reader would type it. Where a comma marks decimals, dashes part the places: 10-4,5-3."""
    has_points = isinstance(setting.notation, notation.Amount | notation.PointsTable | notation.ByNumber)
    if not has_points or get_format("DECIMAL_SEPARATOR") != ",":
        return text
    local = text.replace(",", "-").replace(".", ",")
    return local if setting.parse(local) == setting.parse(text) else text  # alone, "4,5" would read as two places


def _field(setting: Setting) -> forms.Field:
    label, hint = words(setting.label), words(setting.hint or "")
    if isinstance(setting.notation, notation.Switch):
        return forms.BooleanField(label=label, help_text=hint, required=False)
    return forms.CharField(label=label, help_text=hint, required=False, widget=_widget(setting))


def _widget(setting: Setting) -> forms.Widget:
    match setting.notation:
        case notation.Whole(low, high) | notation.WholeOrBlank(notation.Whole(low, high)):
            return forms.NumberInput({"min": low, "max": high})
        case notation.OneOf(terms):
            return forms.Select(choices=term_choices(terms))
        case notation.ListOf(terms):
            return OrderWidget(terms, words(setting.label))
        case notation.ByNumber():
            return forms.Textarea({"rows": 2})
        case notation.Amount():
            return forms.TextInput({"inputmode": "decimal"})
    return forms.TextInput()
