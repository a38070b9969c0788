from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from league.names import MAX_NAME
from league.sheets.words import fold
from league.wording import in_every_language, words
from races.tracks.services import MAX_FIGURE
from rules.engine.game import Figure
from rules.figure_words import WORDS, figure_in_words, wear_in


class TrackForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=MAX_NAME, required=False)  # a preview needs none
    # Not stripped, because a board's first row is set in with spaces.
    track = forms.CharField(
        label=pgettext_lazy("of a circuit or board", "Layout"),
        strip=False,
        widget=forms.Textarea({"class": "track-text", "rows": 22, "wrap": "off", "spellcheck": "false"}),
    )


class FiguresForm(forms.Form):
    """A game's figures in the reader's words. They are cleaned to the English that is stored."""

    def __init__(self, data: QueryDict | None, in_force: Sequence[Figure], standard: Sequence[Figure]) -> None:
        super().__init__(data)
        self._figures, self._standard = in_force, standard
        self.fields = {figure.key: _field(figure, usual) for figure, usual in zip(in_force, standard, strict=True)}

    def topics(self) -> Iterator[tuple[str, list[forms.BoundField]]]:
        for topic, figures in groupby(self._figures, lambda figure: figure.topic):
            yield words(topic), [self[figure.key] for figure in figures]

    def clean(self) -> dict[str, str]:
        english = {fold(said): word for word, label in WORDS.items() for said in (*in_every_language(label), word)}
        values = {key: _in_english(typed, english) for key, typed in self.cleaned_data.items()}
        # A figure that says what it did, or what the game does, keeps that spelling, and so is no change.
        for figure in (*self._standard, *self._figures):
            if figure_in_words(values.get(figure.key, "")) == figure_in_words(figure.value):
                values[figure.key] = figure.value
        return values


def _field(figure: Figure, standard: Figure) -> forms.Field:
    usual = words(figure_in_words(standard.value))
    hint = (
        gettext("Origin: %(origin)s. Standard: %(standard)s") if figure.overridden else gettext("Origin: %(origin)s.")
    )
    label, hint = words(figure.label), hint % {"origin": words(figure.origin), "standard": usual}
    if figure.choices:
        choices = [(word, words(WORDS[word])) for word in figure.choices]
        chosen = figure.value.strip().lower()
        return forms.ChoiceField(label=label, help_text=hint, required=False, choices=choices, initial=chosen)
    return forms.CharField(
        label=label,
        help_text=hint,
        required=False,
        max_length=MAX_FIGURE,
        initial=words(figure_in_words(figure.value)),
        widget=forms.TextInput({"placeholder": usual, "autocapitalize": "none"}),
    )


def _in_english(typed: str, english: Mapping[str, str]) -> str:
    """The value with each word as it is stored. With a word that is not known, it is left for the game to judge."""
    wear = wear_in(typed)
    if wear and all(fold(word) in english for word, _ in wear):
        return ", ".join(f"{english[fold(word)]} {pins}" for word, pins in wear)
    return english.get(fold(typed), typed)
