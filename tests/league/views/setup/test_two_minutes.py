"""From an empty installation to a season that is ready to race, on a phone."""

from league.models import League
from league.services.accounts import first_owner_link
from tests.support.accounts import PASSWORD


def test_a_new_owner_sets_up_a_league_with_the_keyboard_alone(open_page):
    page = open_page(phone=True, timezone_id="America/Chicago")
    keys = page.keyboard

    def press(button):
        for _ in range(40):
            if page.evaluate("document.activeElement.textContent").strip() == button:
                with page.expect_navigation():
                    return keys.press("Enter")
            keys.press("Tab")
        raise AssertionError(f"Tab never reaches {button}")

    def type_in(label, text):
        page.get_by_label(label, exact=True).focus()
        keys.type(text)

    page.goto(first_owner_link())
    for label, text in {"Username": "ann", "Password": PASSWORD, "Password again": PASSWORD}.items():
        type_in(label, text)
    press("Create the account")
    type_in("League name", "Thursday Club")
    press("Start the league")
    press("Open the season")
    type_in("Drivers", "Red Arrows: Ada, Bo\nBlue Streak: Cy, Di")
    press("Check the list")
    press("Enter them")
    press("Next race's sheet")

    league = League.objects.get(slug="thursday-club", time_zone="America/Chicago", is_public=True)
    assert league.seasons.get().rounds.count() == 16
    assert all(name in page.inner_text("main") for name in ("Ada", "Bo", "Cy", "Di", "Red Arrows"))
