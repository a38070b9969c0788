"""Pitwall does not know a person's gender, so what stands beside a name must fit anyone."""

import re

import pytest
from django.utils import translation

from league.display import champion_picture
from league.display.champions import champions_of
from league.selectors.tables import tables
from league.services import seasons
from tests.support.catalogs import TRANSLATED, catalog_file, entries, forms
from tests.support.club import speak

PERSON = r"(?:\{(?:driver|car|player|user|leader|champion|successor)\}|%\((?:driver|player|user|successor)\)s)"
MASCULINE = {
    "fr": rf"{PERSON} (?:est|était|n’est pas|a été|s’est) (?:\w+(?:é|it)|champion|mort|parti|exclu|absent)\b",
    "pt_BR": rf"(?<!de ){PERSON} (?:não )?(?:é|foi|está|fica|ficou) (?:o )?(?:\w+[ai]do|campeão|morto|ileso)\b",
}


@pytest.mark.parametrize("locale", TRANSLATED)
def test_no_sentence_makes_a_word_agree_with_a_named_person(locale):
    texts = [text for entry in entries(catalog_file(locale)) for text in forms(entry.string)]
    assert [text for text in texts if re.search(MASCULINE.get(locale, "(?!)"), text)] == []


@pytest.mark.parametrize(("language", "heading"), [("fr", "Le titre revient à"), ("pt-br", "O título é de")])
def test_a_champion_is_crowned_in_words_that_fit_anyone(club, client, monkeypatch, language, heading):
    speak(club.league, language)
    club.run(1, "Ada Bo")
    seasons.close_season(club.season, actor=None)
    page = client.get("/leagues/club/2026/champion/", headers={"Accept-Language": language})
    assert re.findall(r"\bChampion\b|\bCampeão\b", page.text) == []
    written, typeset = [], champion_picture.typeset
    monkeypatch.setattr(
        champion_picture, "typeset", lambda text, *a, **k: written.append(text) or typeset(text, *a, **k)
    )
    with translation.override(language):
        champion_picture.champion_picture(champions_of(tables(club.season)), "Club", "2026")
    assert written[1:3] == [heading, "Ada"]
