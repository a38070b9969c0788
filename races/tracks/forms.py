from collections.abc import Iterator, Sequence
from itertools import groupby

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from league.names import MAX_NAME
from league.wording import words
from races.tracks.figure_words import figure_in_words
from races.tracks.services import MAX_FIGURE
from rules.engine.game import Figure
from rules.messages import ENGLISH


class TrackForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=MAX_NAME, required=False)  # a preview needs none
    # Not stripped, because a board's first row is set in with spaces.
    track = forms.CharField(
        label=pgettext_lazy("of a circuit or board", "Layout"),
        strip=False,
        widget=forms.Textarea({"class": "track-text", "rows": 22, "wrap": "off", "spellcheck": "false"}),
    )


class FiguresForm(forms.Form):
    def __init__(self, data: QueryDict | None, in_force: Sequence[Figure], standard: Sequence[Figure]) -> None:
        super().__init__(data)
        self._figures = in_force
        for figure, default in zip(in_force, standard, strict=True):
            hint = (
                gettext("Origin: %(origin)s. Standard: %(standard)s")
                if figure.overridden
                else gettext("Origin: %(origin)s.")
            )
            hint %= {"origin": words(figure.origin), "standard": default.value}
            self.fields[figure.key] = forms.CharField(
                label=words(figure.label),
                required=False,
                max_length=MAX_FIGURE,
                initial=figure.value,
                help_text=f"{_meaning(figure.value)} {hint}".strip(),
                widget=forms.TextInput({"placeholder": default.value, "autocapitalize": "none"}),
            )

    def topics(self) -> Iterator[tuple[str, list[forms.BoundField]]]:
        for topic, figures in groupby(self._figures, lambda figure: figure.topic):
            yield words(topic), [self[figure.key] for figure in figures]


def _meaning(value: str) -> str:
    """A sentence that explains a value typed in English words, for a reader of another language."""
    said = figure_in_words(value)
    if words(said) == ENGLISH.say(said):
        return ""
    return gettext("“%(typed)s” means: %(meaning)s.") % {"typed": value, "meaning": words(said)}
