"""A name may hold its own noun, as Temporada 2026 does, or need an article, as Brasil does."""

import re

import pytest

from tests.support.catalogs import TRANSLATED, catalog_file, entries, forms

NOUNS = "saisons?|ligue|écurie|pilote|joueur|circuit|temporadas?|liga|equipe|piloto|jogador|circuito|pista"
NAMES = "season|league|slug|team|track|circuit|names?|last|old"
TRACKS = "track|circuit|substitute|planned"


def texts_like(pattern, locale):
    texts = (re.sub("<[^>]*>", "", text) for entry in entries(catalog_file(locale)) for text in forms(entry.string))
    return [text for text in texts if re.search(pattern, text, re.IGNORECASE)]


@pytest.mark.parametrize("locale", TRANSLATED)
def test_a_name_never_follows_its_noun_without_quotes_or_a_colon(locale):
    assert texts_like(rf"\b(?:{NOUNS})\s(?:\{{|%\()(?:{NAMES})\b", locale) == []


@pytest.mark.parametrize("locale", TRANSLATED)
def test_no_preposition_stands_before_a_circuit(locale):
    assert texts_like(rf"\b(?:à|en|sur|de|em)\s(?:\{{|%\()(?:{TRACKS})\b", locale) == []
