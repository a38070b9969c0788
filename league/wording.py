"""Messages turned into the reader's language, through gettext."""

from datetime import date
from fractions import Fraction

from django.conf import settings
from django.urls import reverse
from django.utils.functional import lazy
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString
from django.utils.translation import npgettext, override, pgettext

from league.local_formats import local_date, local_ordinal, local_points
from league.models import Season
from rules.championship.settings import SETTINGS
from rules.messages import Day, Labelled, Message, Ordinal, Parameter, Plural, Wording


class _Translated(Wording):
    def text_of(self, message: Message) -> str:
        if isinstance(message, Plural):
            return npgettext(message.id, message.text, message.plural, _whole(message.count))
        return pgettext(message.id, message.text)

    def number(self, number: int | Fraction) -> str:
        return local_points(number)

    def ordinal(self, said: Ordinal) -> str:
        return self.users_text(local_ordinal(said.number, said.of))

    def day(self, said: Day) -> str:
        return local_date(date.fromisoformat(said.iso), "long_day" if said.with_weekday else "date")


def _whole(count: int | Fraction) -> int:
    """A whole number that takes the same form, since gettext counts no others.

    One and a half is plural in English and singular in French and Portuguese, as zero is.
    """
    return abs(count.numerator) if count.denominator == 1 else 0 if -2 < count < 2 else 2


class PlainWording(_Translated):
    def setting(self, key: str) -> str:
        if key not in SETTINGS:
            return self.users_text(key)
        return self.say(Message("setting.named", "“{label}”", label=SETTINGS[key].full_label))

    def labelled(self, said: Labelled) -> str:
        return self.say(said.label)


class _Linked(PlainWording):
    def __init__(self, season: Season | None) -> None:
        self._season = season

    def text_of(self, message: Message) -> str:
        return escape(super().text_of(message))

    def users_text(self, text: str) -> str:
        return escape(text)

    def setting(self, key: str) -> str:
        label = SafeString(super().setting(key))
        if self._season is None:
            return label
        page = reverse("house-rules", args=[self._season.league.slug, self._season.slug])
        return format_html('<a href="{}#id_{}">{}</a>', page, key, label)


def words(said: Parameter) -> str:
    """Plain text for a person, with each setting called by its label."""
    return PlainWording().say(said)


def in_every_language(said: Parameter) -> list[str]:
    """Its words in each of the site's languages, since a form may be sent in another than it was shown in."""
    return [override(code)(words)(said) for code, _ in settings.LANGUAGES]


lazy_words = lazy(words, str)  # for a form's labels, which are declared before anyone's language is known


def api_words(said: Parameter) -> str:
    """Plain text for the API, with each setting called by the key that a program sends."""
    return _Translated().say(said)


def html_words(said: Parameter, season: Season | None = None) -> SafeString:
    """Escaped text for a page. Given a season, each setting links to its place among the house rules."""
    return SafeString(_Linked(season).say(said))
