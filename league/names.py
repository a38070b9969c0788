"""Names as people type them."""

import re
import unicodedata
import zlib
from collections.abc import Iterable
from typing import TypeVar

from django.utils.text import slugify

from rules.errors import MalformedError
from rules.messages import Message

T = TypeVar("T")

MAX_NAME = 100
_APOSTROPHES = str.maketrans("’‘ʼ`´", "'''''")
_SLUG = re.compile(r"[a-z0-9][a-z0-9_-]{0,49}")


def tidy(text: str) -> str:
    """One line, in one Unicode form, with single spaces and no control characters."""
    text = " ".join(text.split())
    if not text.isprintable():
        text = " ".join("".join(each for each in text if not _is_noise(each)).split())
    return unicodedata.normalize("NFC", text)


def tidy_lines(text: str) -> str:
    """Free text, with each of its lines tidied."""
    return "\n".join(map(tidy, text.splitlines())).strip()


def _is_noise(character: str) -> bool:
    # The two joiners are part of how some scripts and emoji are spelled.
    invisible = unicodedata.category(character) in ("Cc", "Cs", "Cf") and character not in "\u200c\u200d"
    return invisible or character in "\ufffe\uffff"


def clean_name(text: str, field: str = "name") -> str:
    name = tidy(text)
    if not name:
        raise MalformedError(Message("name.empty", "A name cannot be empty."), field)
    if len(name) > MAX_NAME:
        raise MalformedError(
            Message("name.too_long", "A name is at most {most} characters long.", most=MAX_NAME), field
        )
    return name


def name_key(name: str) -> str:
    """A key that is equal for names that differ only in case, spacing, kind of apostrophe or Unicode form."""
    folded = unicodedata.normalize("NFKC", tidy(name).translate(_APOSTROPHES)).casefold()
    return " ".join(unicodedata.normalize("NFKC", folded).split())


def alphabetical(name: str) -> tuple[str, str]:
    """A sort key that files Écurie under E."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return letters if letters.isascii() else "".join(c for c in letters if not unicodedata.combining(c)), name


def by_name(named: Iterable[T]) -> list[T]:
    """Drivers, teams or players in alphabetical order. SQLite would put Élise after Zoé."""
    return sorted(named, key=lambda each: alphabetical(str(each)))


def clean_slug(text: str, field: str = "slug") -> str:
    """The text as a slug. None starts with a hyphen, which leaves `/-/` free for a league's other pages."""
    slug = text.strip().lower()
    if not _SLUG.fullmatch(slug):
        raise MalformedError(
            Message(
                "name.bad_address",
                "“{text}” cannot be used in an address: use up to 50 letters, digits and hyphens, such as club-2026.",
                text=text,
            ),
            field,
        )
    return slug


def slug_from(name: str, fallback: str) -> str:
    """The address for a name. One that has no Latin letter or digit gets `fallback` and a checksum."""
    return slugify(name.replace("/", "-"))[:50].strip("-_") or f"{fallback}-{zlib.crc32(name_key(name).encode()):x}"
