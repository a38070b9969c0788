"""Reading the translators' files."""

from functools import cache

from babel.messages.pofile import read_po
from django.utils.translation import to_locale

from config.settings import LANGUAGES
from tests.support.servers import CHECKOUT

TRANSLATED = [to_locale(code) for code, _ in LANGUAGES[1:]]


def catalog_file(locale, checkout=CHECKOUT):
    return checkout / "config" / "locale" / locale / "LC_MESSAGES" / "django.po"


@cache
def entries(file):
    with file.open("rb") as stream:
        return [entry for entry in read_po(stream, abort_invalid=True) if entry.id]


def forms(texts):
    """An entry's English or its translation as a tuple, whether or not it has a plural."""
    return (texts,) if isinstance(texts, str) else tuple(texts)
