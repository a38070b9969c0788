"""The bundled circuits that are named after a place, which each language spells in its own way."""

from functools import cache

from django.conf import settings
from django.utils import translation

from league.names import name_key
from league.sheets.words import fold
from league.wording import in_every_language, words
from rules.messages import Labelled, Message

_PLACES = {
    place.text: place
    for place in (
        Message("place.brazil", "Brazil"),
        Message("place.san_marino", "San Marino"),
        Message("place.monaco", "Monaco"),
        Message("place.barcelona", "Barcelona"),
        Message("place.montreal", "Montreal"),
        Message("place.france", "France"),
        Message("place.portugal", "Portugal"),
    )
}


def track_label(name: str) -> Labelled | str:
    """A track's name for a message: in the reader's language on a page, and as it is for a program."""
    return Labelled(name, _PLACES[name]) if name in _PLACES else name


def track_name_in(language: str, name: str) -> str:
    """A track's name as it goes on the calendar of a league that speaks `language`."""
    with translation.override(language):
        return words(track_label(name))


def spellings(name: str) -> tuple[str, ...]:
    """Every name of the bundled circuit that is called this in some language, English first. Else the name alone."""
    return _spellings(tuple(settings.LANGUAGES)).get(fold(name), (name,))


def is_bundled_place(name: str) -> bool:
    """Whether a bundled circuit is named after this place, in some language."""
    return len(spellings(name)) > 1


def track_key(name: str) -> str:
    """A key that is equal for Brazil, Brésil and Brasil."""
    return name_key(spellings(name)[0])


@cache
def _spellings(languages: tuple[tuple[str, str], ...]) -> dict[str, tuple[str, ...]]:
    places = [(name, *in_every_language(place)) for name, place in _PLACES.items()]
    return {fold(name): names for names in places for name in names}
