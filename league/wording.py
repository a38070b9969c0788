"""Messages turned into the reader's language, through gettext."""

from django.urls import reverse
from django.utils.functional import lazy
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString
from django.utils.translation import npgettext, pgettext

from league.models import Season
from rules.championship.settings import SETTINGS
from rules.messages import Message, Parameter, Plural, Wording


class _Translated(Wording):
    def text_of(self, message: Message) -> str:
        if isinstance(message, Plural):
            count = message.count.numerator if message.count.denominator == 1 else 2  # gettext counts in whole numbers
            return npgettext(message.id, message.text, message.plural, abs(count))
        return pgettext(message.id, message.text)


class PlainWording(_Translated):
    def setting(self, key: str) -> str:
        if key not in SETTINGS:
            return self.users_text(key)
        return self.say(Message("setting.named", "“{label}”", label=SETTINGS[key].full_label))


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


lazy_words = lazy(words, str)  # for a form's labels, which are declared before anyone's language is known


def api_words(said: Parameter) -> str:
    """Plain text for the API, with each setting called by the key that a program sends."""
    return _Translated().say(said)


def html_words(said: Parameter, season: Season | None = None) -> SafeString:
    """Escaped text for a page. Given a season, each setting links to its place among the house rules."""
    return SafeString(_Linked(season).say(said))
