"""The fonts that pictures are drawn with: two that install with Pitwall, and then the system's."""

import os
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import fontpkg
import platformdirs
import regex
import uharfbuzz as hb

SUBPIXELS = 64  # HarfBuzz counts in whole numbers
MOST_FILES = 5000

_TRIAL_SIZE = 30
_PACKAGED = ("Exo 2", "Noto Sans")
_SUFFIXES = (".otc", ".otf", ".ttc", ".ttf")
# These claim every character, and draw a box or nothing for it.
_PLACEHOLDERS = regex.compile(r"last.?resort|notdef|adobe.?blank|unifont.?sample", regex.IGNORECASE)
# Plain faces, in the order of preference, from Linux, macOS and Windows. Any other comes after them.
_PREFERRED = ("notosans", "hiragino", "ヒラギノ角", "sf", "segoe", "yugoth", "msyh", "malgun", "arial", "dejavusans")
_EMOJI = regex.compile(r"[\p{Extended_Pictographic}\p{Regional_Indicator}\p{Emoji_Modifier}\ufe0f]")
_NEEDS_NO_GLYPH = regex.compile(r"\p{Default_Ignorable_Code_Point}")


class TextStyle(NamedTuple):
    size: int  # in pixels
    weight: int
    italic: bool = False


class FontFace(NamedTuple):
    """One face of a font file, which is not kept open."""

    path: Path
    number: int
    preference: int  # the lowest is tried first
    weight: int
    italic: bool
    in_colour: bool
    characters: hb.Set


def font_for(text: str, style: TextStyle) -> hb.Font | None:
    """The best font that can draw all of the text, if there is one."""
    face = best_face(text, style.weight, style.italic)
    return _font(face.path, face.number, style) if face else None


@lru_cache(maxsize=4096)
def best_face(text: str, weight: int, italic: bool) -> FontFace | None:
    style = TextStyle(_TRIAL_SIZE, weight, italic)
    faces = _faces_for(text, style)
    return next((face for face in faces if _can_draw(_font(face.path, face.number, style), text)), None)


@lru_cache(maxsize=4096)
def is_packaged(text: str) -> bool:
    """Whether the text looks the same on every machine."""
    return bool(_with_characters(_packaged_faces(italic=False), text))


def font_folders() -> list[Path]:
    shared = platformdirs.site_data_dir(multipath=True).split(os.pathsep)
    return [
        *(Path(each, "fonts") for each in shared),
        Path("/System/Library/Fonts"),
        Path("/Library/Fonts"),
        Path(os.environ.get("WINDIR", "/Windows"), "Fonts"),
        platformdirs.user_fonts_path(),
        Path(os.path.expanduser("~/.fonts")),  # noqa: PTH111, as Path's own fails for a user with no home
    ]


@cache
def system_faces() -> list[FontFace]:
    """The system's fonts. A process reads their lists of characters once, when a name first needs them."""
    found = (path for folder in font_folders() for path in _font_files(folder))
    paths = sorted(islice(found, MOST_FILES), key=lambda path: path.name)
    return [face for path in paths for face in _faces_in(path)]


def _font_files(folder: Path) -> Iterator[Path]:
    for parent, _, names in os.walk(folder):
        fonts = (name for name in names if name.lower().endswith(_SUFFIXES) and not _PLACEHOLDERS.search(name))
        yield from (Path(parent, name) for name in fonts)


def _preference(path: Path) -> int:
    return next((at for at, start in enumerate(_PREFERRED) if path.name.lower().startswith(start)), len(_PREFERRED))


def _faces_for(text: str, style: TextStyle) -> Iterator[FontFace]:
    packaged = _with_characters(_packaged_faces(italic=style.italic), text)
    if "\ufe0f" not in text:  # which asks for the emoji of a character that is also plain text
        yield from packaged
    is_emoji = bool(_EMOJI.search(text))
    yield from sorted(
        _with_characters(system_faces(), text),
        key=lambda face: (
            face.in_colour != is_emoji,
            face.preference,
            face.italic,
            abs(face.weight - style.weight),
        ),
    )
    yield from packaged


def _with_characters(faces: list[FontFace], text: str) -> list[FontFace]:
    needed = hb.Set({ord(each) for each in _NEEDS_NO_GLYPH.sub("", text)})
    return [face for face in faces if needed.issubset(face.characters)]


@cache
def _packaged_faces(*, italic: bool) -> list[FontFace]:
    paths = (fontpkg.path(family, style="italic" if italic else "normal") for family in _PACKAGED)
    return [face for path in paths for face in _faces_in(path)]


def _faces_in(path: Path) -> Iterator[FontFace]:
    blob = _contents(path)
    for number in range(hb.Face(blob).count):
        face = hb.Face(blob, number)
        font = hb.Font(face)
        in_colour = face.has_color_png or face.has_color_layers or face.has_color_paint
        weight, italic = font.get_style_value(hb.StyleTag.WEIGHT), font.get_style_value(hb.StyleTag.ITALIC)
        yield FontFace(path, number, _preference(path), round(weight), bool(italic), bool(in_colour), face.unicodes)


def _contents(path: Path) -> hb.Blob:
    """The file, mapped into memory. One that cannot be read is a font of no characters."""
    try:
        return hb.Blob.from_file_path(path)
    except hb.HarfBuzzError:
        return hb.Blob(b"")


@lru_cache(maxsize=32)
def _open_face(path: Path, number: int) -> hb.Face:
    return hb.Face(_contents(path), number)


@lru_cache(maxsize=128)
def _font(path: Path, number: int, style: TextStyle) -> hb.Font:
    font = hb.Font(_open_face(path, number))
    font.scale = (style.size * SUBPIXELS, style.size * SUBPIXELS)
    font.set_variations({"wght": style.weight})
    return font


def shaped(font: hb.Font, text: str, *, right_to_left: bool | None = None) -> hb.Buffer:
    """The text's glyphs from left to right, joined and placed as its script wants."""
    buffer = hb.Buffer()
    buffer.add_str(text)
    buffer.flags = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES
    if right_to_left is not None:
        buffer.direction = "rtl" if right_to_left else "ltr"
    buffer.guess_segment_properties()
    hb.shape(font, buffer)
    return buffer


def _can_draw(font: hb.Font, text: str) -> bool:
    """A font may list a character and still have no glyph for it, or one in a format that only its maker reads."""
    glyphs = [each.codepoint for each in shaped(font, text).glyph_infos]
    inked = (extents and extents.width for extents in map(font.get_glyph_extents, glyphs))
    return all(glyphs) and (text.isspace() or any(inked))
