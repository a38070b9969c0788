from hypothesis import given
from hypothesis import strategies as st

from league.display.colours import BLACK, DARK_SURFACE, WHITE, contrast, ink_on, visible_on

colours = st.tuples(*[st.integers(0, 255)] * 3)


def test_contrast_is_as_wcag_defines_it():
    assert contrast(BLACK, WHITE) == 21
    assert round(contrast((118, 118, 118), WHITE), 2) == 4.54


@given(colours)
def test_text_is_readable_on_any_team_colour(colour):
    assert contrast(ink_on(colour), colour) >= 4.5


@given(colours, st.sampled_from([WHITE, DARK_SURFACE]))
def test_a_line_is_visible_in_either_theme(colour, surface):
    assert contrast(visible_on(colour, surface), surface) >= 3
