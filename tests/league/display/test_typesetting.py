import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from league.display import fonts
from league.display.drawing import write
from league.display.fonts import TextStyle
from league.display.typesetting import typeset

STYLE = TextStyle(30, 700)
FAMILY = "👨\u200d👩\u200d👧"


@pytest.fixture
def font_folder(tmp_path, monkeypatch):
    """The system's only font folder, empty."""
    monkeypatch.setattr(fonts, "font_folders", lambda: [tmp_path, tmp_path / "missing"])
    forget_fonts()
    yield tmp_path
    forget_fonts()


@pytest.fixture
def noto():
    found = {face.path.name for face in fonts.system_faces()}
    if not found >= {"NotoSansCJK-Bold.ttc", "NotoColorEmoji.ttf", "NotoSansArabic-Bold.ttf"}:
        pytest.skip("needs fonts-noto-cjk, fonts-noto-color-emoji and fonts-noto-core")


def forget_fonts():
    fonts.system_faces.cache_clear()
    fonts.best_face.cache_clear()


def make_font(path, characters, *, layers_version=None, blank=False):
    """A font in which each character is a square, and an orange one if it has colour layers."""
    square = TTGlyphPen(None)
    square.moveTo((0, 0))
    for corner in ((0, 700), (700, 700), (700, 0)):
        square.lineTo(corner)
    square.closePath()
    outline = TTGlyphPen(None).glyph() if blank else square.glyph()
    font, names = FontBuilder(1000), [".notdef", "square", "layer"]
    font.setupGlyphOrder(names)
    font.setupCharacterMap({ord(each): "square" for each in characters})
    font.setupGlyf(dict.fromkeys(names, outline))
    font.setupHorizontalMetrics(dict.fromkeys(names, (800, 0)))
    font.setupHorizontalHeader()
    if layers_version is not None:
        paint = {"Format": 10, "Glyph": "layer", "Paint": {"Format": 2, "PaletteIndex": 0, "Alpha": 1}}
        font.setupCOLR({"square": paint if layers_version else [("layer", 0)]}, version=layers_version)
        font.setupCPAL([[(1, 0.4, 0, 1)]])
    font.save(path)


def drawn(line):
    image = Image.new("RGB", (700, 200))
    write(image, (100, 100), line, (255, 255, 255))
    return image


def families(line):
    return {glyph.font.face.get_name(16) or glyph.font.face.get_name(1) for glyph in line.glyphs}


def glyph_names(text):
    return [glyph.font.glyph_to_string(glyph.id) for glyph in typeset(text, STYLE).glyphs]


@pytest.mark.parametrize("italic", [False, True])
@pytest.mark.parametrize("name", ["Zoë Łukasz", "Γιώργος", "Ἀχιλλεύς", "Дмитрий Әлия", "Nguyễn Ngọc", "Ọ̀ṣun", "1ᵉʳ 1º"])
def test_latin_greek_and_cyrillic_need_no_font_of_the_systems(font_folder, name, italic):
    line = typeset(name, STYLE._replace(italic=italic))
    assert line.text == name
    assert all(glyph.id for glyph in line.glyphs)


def test_a_word_keeps_to_one_font():
    assert families(typeset("Ada", STYLE)) == {"Exo 2"}
    assert families(typeset("Παπαδόπουλος", STYLE)) == {"Noto Sans"}


@pytest.mark.parametrize(
    ("name", "spelled"),
    [
        ("たろう Ito", "tarou Ito"),
        ("🏎️ Ace 🦊", "Ace"),
        (f"Ace{FAMILY}", "Ace"),
        ("Ana🇧🇷", "Ana BR"),
        ("🦊", "fox"),
        ("Club · 🦊", "Club · fox"),
        ("1️⃣", "1"),
        ("\ue000", "U+E000"),
        ("\u200d", "U+200D"),
        ("\u0301", "U+0301"),
    ],
)
def test_what_no_font_has_is_respelled_and_no_name_is_left_empty(font_folder, name, spelled):
    assert typeset(name, STYLE).text == spelled


def test_a_font_of_the_systems_is_found_among_files_that_are_none(font_folder):
    (font_folder / "deep").mkdir()
    (font_folder / "broken.ttf").write_bytes(b"no font")
    (font_folder / "empty.otf").touch()
    (font_folder / "gone.ttf").symlink_to(font_folder / "nowhere")
    make_font(font_folder / "deep" / "KANA.TTF", "た")
    make_font(font_folder / "LastResort.ttf", "たろ")
    make_font(font_folder / "inkless.ttf", "たろ", blank=True)
    assert typeset("たろ", STYLE).text == "たro"


def test_only_so_many_files_are_read(font_folder, monkeypatch):
    monkeypatch.setattr(fonts, "MOST_FILES", 2)
    for number in range(3):
        make_font(font_folder / f"{number}.ttf", "た")
    assert len(fonts.system_faces()) == 2


@pytest.mark.parametrize("version", [0, 1])
def test_an_emoji_in_layers_is_drawn_in_colour(font_folder, version):
    make_font(font_folder / "a-plain.ttf", "🦊")
    make_font(font_folder / "colour.ttf", "🦊", layers_version=version)
    assert drawn(typeset("🦊", STYLE)).getpixel((110, 100)) == (255, 102, 0)


@pytest.mark.parametrize("name", ["山田 たろう", "김민준", "محمد", "דוד", "สมชาย", "Ace 🏎️"])
def test_other_scripts_are_drawn_as_they_are_written(noto, name):
    assert typeset(name, STYLE).text == name


@pytest.mark.parametrize("emoji", [FAMILY, "🇧🇷", "👍🏽", "1️⃣"])
def test_an_emoji_of_several_characters_is_one_glyph_and_is_never_cut(noto, emoji):
    assert len(typeset(emoji, STYLE).glyphs) == 1
    assert typeset(emoji * 9, STYLE, 150).text == f"{emoji * 3}…"


def test_a_flag_has_its_colours(noto):
    red, green, _ = drawn(typeset("🇧🇷", STYLE)).getpixel((107, 93))
    assert green > red + 80


def test_arabic_is_joined(noto):
    assert len(set(glyph_names("ههه"))) == 3


@pytest.mark.parametrize(
    ("name", "from_the_left"),
    [("אב", "בא"), ("אב 4.5", "4.5 בא"), ("א ב cd", "cd ב א"), ("cd א ב", "cd ב א"), ("אב · 26", "בא · 26")],
)
def test_hebrew_runs_leftwards_and_its_numbers_do_not(noto, name, from_the_left):
    expected = [glyph_names(each)[0] if each != " " else "space" for each in from_the_left]
    assert glyph_names(name) == expected


def test_type_gets_smaller_before_it_is_cut():
    whole, cut = (typeset("Classificação final", STYLE, room, smallest=20) for room in (200, 100))
    assert (whole.text, cut.text[-1], cut.style.size) == ("Classificação final", "…", 20)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.text(st.characters(exclude_categories=["Cs", "Z", "Cc"]), min_size=1, max_size=40), st.integers(150, 500))
def test_any_name_leaves_a_mark_within_its_room_and_no_box(name, room):
    line = typeset(name, STYLE, room)
    assert line.width <= room
    assert all(glyph.id for glyph in line.glyphs)
    assert drawn(line).getbbox()[2] <= 100 + room + STYLE.size / 2
