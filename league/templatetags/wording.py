"""The filters that every template has: `{{ message|words }}`, `{{ day|local_date:"day" }}` and `{{ place|nth }}`.

`{{ message|words:season }}` links the settings that it names.
"""

from django import template

from league.local_formats import local_date, local_ordinal, local_percent
from league.track_names import track_label
from league.wording import html_words, words

register = template.Library()
register.filter("words", html_words)
register.filter("plain_words", words)  # for a title or an attribute, or before another filter
register.filter("local_date", local_date, expects_localtime=True)
register.filter("nth", local_ordinal)
register.filter("percent", local_percent)


@register.filter
def track_name(name: str) -> str:
    """The name of the track that a race was run on, in the reader's language if it is a bundled one's."""
    return words(track_label(name))
