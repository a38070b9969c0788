"""Each catalog is whole, fits the source, and is what the site runs on."""

import re
import shutil
import subprocess
import sys
from collections import Counter
from gettext import GNUTranslations

import pytest
from babel.messages.catalog import Message as Entry

from tests.support.catalogs import TRANSLATED, catalog_file, entries, forms
from tests.support.servers import CHECKOUT

PLACEHOLDER = re.compile(r"\{\w*\}|%(?:\(\w+\))?[sd]")
MARKUP = re.compile(r'<[^>]*>|&\w+;|[<>"]')

each_language = pytest.mark.parametrize("locale", TRANSLATED)


def fault_in(entry):
    english = forms(entry.id)[-1]
    for translation in forms(entry.string):
        if entry.fuzzy or not translation.strip():
            return "missing"
        # Even a singular needs its count, since French and Portuguese use it for zero.
        if set(PLACEHOLDER.findall(translation)) != set(PLACEHOLDER.findall(english)):
            return "placeholders"
        if "%(" in english and "%" in PLACEHOLDER.sub("", translation.replace("%%", "")):
            return "placeholders"
        # A template trusts a translation as it does the English, even inside an attribute.
        if Counter(MARKUP.findall(translation)) - Counter(MARKUP.findall(english)) or _tags(translation) != _tags(
            english
        ):
            return "markup"
    return None


def _tags(text):
    return sorted(re.findall(r"<[^>]*>", text))


@pytest.mark.parametrize(
    ("entry", "fault"),
    [
        (Entry("{driver} wins.", "{driver} gagne."), None),
        (Entry("{driver} wins.", ""), "missing"),
        (Entry("{driver} wins.", "{driver} gagne.", flags=["fuzzy"]), "missing"),
        (Entry("{driver} wins.", "{pilote} gagne."), "placeholders"),
        (Entry("%(n)s%% of races", "%(n)s % des courses"), "placeholders"),
        (Entry(("One car", "%(n)s cars"), ("Une voiture", "%(n)s voitures")), "placeholders"),
        (Entry("<b>Wins</b>", "<b>Victoires"), "markup"),
        (Entry("The “high” wing", 'Aileron "haut"'), "markup"),
    ],
)
def test_the_check_knows_each_kind_of_fault(entry, fault):
    assert fault_in(entry) == fault


@each_language
def test_every_text_is_translated_with_the_same_placeholders_and_markup(locale):
    catalog = entries(catalog_file(locale))
    assert len(catalog) > 3000
    assert [(fault, entry.id) for entry in catalog if (fault := fault_in(entry))] == []


@each_language
def test_the_compiled_catalog_says_what_the_translators_file_says(locale):
    with catalog_file(locale).with_suffix(".mo").open("rb") as stream:
        compiled = GNUTranslations(stream)

    def is_compiled(entry):
        context = (entry.context,) if entry.context else ()
        if entry.pluralizable:
            look_up = compiled.npgettext if context else compiled.ngettext
            return all(look_up(*context, *entry.id, n) == entry.string[compiled.plural(n)] for n in range(30))
        return (compiled.pgettext if context else compiled.gettext)(*context, entry.id) == entry.string

    stale = [entry.id for entry in entries(catalog_file(locale)) if not is_compiled(entry)]
    assert stale == [], "Run `./pitwall compilemessages --ignore .venv`."


@pytest.mark.slow
def test_each_catalog_holds_the_texts_of_the_source_and_no_others(tmp_path):
    if not shutil.which("xgettext"):
        pytest.skip("needs GNU gettext")
    for package in ("benchmarks", "config", "league", "races", "rules"):
        shutil.copytree(CHECKOUT / package, tmp_path / package, ignore=shutil.ignore_patterns("__pycache__", "*.po"))
    shutil.copy(CHECKOUT / "manage.py", tmp_path)
    made = subprocess.run(
        [sys.executable, "manage.py", "makemessages", "--locale", "eo", "--verbosity", "0"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert (made.returncode, made.stdout + made.stderr) == (0, "")

    def texts(file):
        return {(entry.context, forms(entry.id)) for entry in entries(file)}

    for locale in TRANSLATED:
        assert texts(catalog_file(locale)) == texts(catalog_file("eo", tmp_path)), "Run `./pitwall makemessages --all`."


@pytest.mark.slow
def test_the_catalogs_compile_as_a_translator_is_told_to(tmp_path):
    if not shutil.which("msgfmt"):
        pytest.skip("needs GNU gettext")
    for locale in TRANSLATED:
        compiled = subprocess.run(
            ["msgfmt", "--check-format", "--output-file", tmp_path / "django.mo", catalog_file(locale)],
            capture_output=True,
            text=True,
        )
        assert (compiled.returncode, compiled.stderr) == (0, "")


@pytest.mark.parametrize(("locale", "page"), [("fr", "demarrer.md"), ("pt_BR", "comecar.md")])
def test_the_start_page_calls_buttons_what_the_site_calls_them(locale, page):
    buttons = set(re.findall(r"\*\*(.+?)\*\*", (CHECKOUT / "docs" / page).read_text(encoding="utf-8")))
    assert len(buttons) > 10
    texts = (text for entry in entries(catalog_file(locale)) for text in forms(entry.string))
    assert buttons - {text.partition('<span class="visually-hidden">')[0] for text in texts} == set()
