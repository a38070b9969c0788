"""A pseudo-language: English spelled in Greek letters. Any Latin letter left on a page was not translated.

It goes by the code of Greek, so that dates, decimal commas and the libraries' texts are not English either.
"""

import re
import string
from functools import cache
from itertools import chain
from pathlib import Path

import django
import pytest
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from django.apps import apps
from selectolax.lexbor import LexborHTMLParser

from config.settings import LANGUAGES
from league.services.leagues import time_zones
from rules.championship.terms import Game
from rules.games import engine_for
from tests.support.catalogs import TRANSLATED, catalog_file, entries, forms

CODE = "el"
# Django's own texts are spelled in the same way, since its Greek has gaps.
_DJANGOS_TEXTS = [
    Path(django.__file__).parent / app / "locale/en/LC_MESSAGES/django.po" for app in ("conf", "contrib/auth")
]
_GREEK = "αβψδεφγηιξκλμνοπάρστθωέχυζ"
_LETTERS = str.maketrans(string.ascii_letters, _GREEK + _GREEK.upper())
_KEPT = re.compile(r"(\{\w*\}|%(?:\(\w+\))?[sd]|<[^>]*>|&\w+;)")

_NOT_PROSE = 'script, style, code, kbd, pre, textarea, datalist, [translate="no"], body [lang]'
_READ_ATTRIBUTES = ("alt", "aria-label", "aria-description", "aria-valuetext", "label", "placeholder", "title")
_ADDRESS_OR_COLOUR = re.compile(
    r"#[0-9a-f]{6}|(?:https?|webcal)://\S+|\S+@\S+|[\w-]+\.(?:csv|ics|json|ods|png|xlsx?|zip)\b"
)
_NAMES_OF_THINGS = {"Pitwall", "RSJ407C", "Cockpit", *(game.label for game in Game), *(name for _, name in LANGUAGES)}
_NAMES_OF_THINGS |= {"Discord", "Excel", "OpenDocument", "SQLite", "PostgreSQL", "Redis"}
_NAMES_OF_THINGS |= {"API", "CSV", "UTC", "UTF-8", "UTF-16"}
# Where users' own words are kept. A sentence that Pitwall stored anywhere else must be translated.
_TYPED_COLUMNS = {"name", "slug", "username", "actor_name", "track", "venue", "address", "time_zone"}


def pseudo(text):
    return "".join(part if at % 2 else part.translate(_LETTERS) for at, part in enumerate(_KEPT.split(text)))


@pytest.fixture(scope="session")
def _pseudo_catalog(tmp_path_factory):
    folder = tmp_path_factory.mktemp("locale")
    catalog = Catalog(CODE, fuzzy=False)
    for entry in chain.from_iterable(map(entries, [*_DJANGOS_TEXTS, catalog_file(TRANSLATED[0])])):
        translation = tuple(map(pseudo, forms(entry.id)))
        catalog.add(entry.id, translation if entry.pluralizable else translation[0], context=entry.context)
    file = folder / CODE / "LC_MESSAGES" / "django.mo"
    file.parent.mkdir(parents=True)
    with file.open("wb") as stream:
        write_mo(stream, catalog)
    return folder


@pytest.fixture
def pseudo_language(settings, _pseudo_catalog):
    """Makes it the site's language, for every reader who asks for none."""
    settings.LOCALE_PATHS = [_pseudo_catalog]
    settings.LANGUAGES = [(CODE, "Ψεθδο"), *settings.LANGUAGES]
    settings.LANGUAGE_CODE = CODE


@cache
def names_of_places():
    """The bundled tracks, their corners, and the time zones."""
    tracks = "\n".join(text for game in Game for text in engine_for(game).tracks().values())
    named = re.findall(r"^name: (.+)|^corner (.+?):", tracks, re.MULTILINE)
    return {track or corner for track, corner in named} | {zone.replace("_", " ") for zone in time_zones()}


def names_on_record():
    models = [model for app in ("auth", "league", "races") for model in apps.get_app_config(app).get_models()]
    return {
        name
        for model in models
        if model._meta.model_name != "permission"
        for column in model._meta.concrete_fields
        if column.attname in _TYPED_COLUMNS
        for name in model.objects.values_list(column.attname, flat=True).distinct()
        if name
    }


def texts_on(html):
    """All that a person reads or hears on a page."""
    page = LexborHTMLParser(html.replace("<template", "<div").replace("</template", "</div"))
    for node in reversed(page.css(_NOT_PROSE)):
        node.decompose()
    for node in page.root.traverse(include_text=True):
        if node.is_text_node:
            yield node.text_content
        elif node.is_element_node:
            yield from (node.attributes.get(name) or "" for name in _READ_ATTRIBUTES)


class Proofreader:
    """Gathers the texts in which a Latin letter is left, once names and addresses are taken out."""

    def __init__(self, *names):
        self.untranslated, self._names = {}, {*names, *_NAMES_OF_THINGS, *names_of_places()}
        self.learn_names()

    def learn_names(self):
        on_record = names_on_record()
        self._names |= on_record
        longest_first = sorted(self._names, key=len, reverse=True)
        self._name = re.compile(rf"(?<![A-Za-z])(?:{'|'.join(map(re.escape, longest_first))})(?![A-Za-z])")
        # A chart or a map shortens a name to capitals, and a column's head to its first four letters.
        self._shortened = {word[:3].upper() for name in on_record for word in name.split()}
        self._shortened |= {name[:4].strip() for name in on_record}

    def read_page(self, response):
        if response.get("Content-Type", "").startswith("text/html"):
            self.read(texts_on(response.text), response.request["PATH_INFO"])

    def read(self, texts, where):
        for text in {" ".join(text.split()) for text in texts}:
            if self._has_latin(text) and not self.untranslated.get(text):
                self.learn_names()  # it may be one that was just typed
                if self._has_latin(text):
                    self.untranslated[text] = where

    def _has_latin(self, text):
        if text in self._shortened or (text.endswith("…") and any(name.startswith(text[:-1]) for name in self._names)):
            return False
        return re.search("[A-Za-z]", text) and re.search(
            "[A-Za-z]", self._name.sub("", _ADDRESS_OR_COLOUR.sub("", text))
        )
