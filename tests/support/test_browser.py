import pytest

from tests.support.browser import PHONE, assert_fits

LONG = "Anticonstitutionnellement " * 3


@pytest.mark.parametrize(
    ("style", "fault"),
    [
        ("white-space: nowrap", "px wide"),
        ("white-space: nowrap; overflow: hidden; text-overflow: ellipsis", "is wider than"),
        ("height: 1em; overflow: hidden", "is taller than"),
    ],
)
def test_text_that_is_cut_off_is_noticed(browser, style, fault):
    with browser.new_context(viewport=PHONE) as context:
        page = context.new_page()
        page.set_content(f'<p>{LONG}</p><p style="white-space: nowrap; overflow: auto">{LONG}</p>')
        assert_fits(page)
        page.set_content(f'<p style="{style}">{LONG}</p>')
        with pytest.raises(AssertionError, match=fault):
            assert_fits(page)
