"""Race night under a thumb, at phone width."""

import pytest
from playwright.sync_api import expect

from league.display.night import url_of
from league.models import Access
from league.services import accidents, adjustments, calendar, grids, results
from rules.championship.terms import Session
from tests.support.browser import assert_accessible
from tests.support.club import Club
from tests.support.night import fund, hand_to, press, retire, tap

FIELD = {
    "Scuderia Lampo": ["Ines Varga", "Otto Brandt"],
    "Bleu Mistral": ["Maëlle Roux", "Kofi Mensah"],
    "Marigold GP": ["Priya Nair", "Tom Ashby"],
    "Fernleaf": ["Hana Sato", "Luca Ferri"],
    "Papaya Works": ["Zoë Lindqvist", "Rui Teles"],
}
TEN = [name for drivers in FIELD.values() for name in drivers]


@pytest.fixture
def club(transactional_db):
    club = Club(field=FIELD, rounds=3)
    calendar.update_round(club.round(1), actor=None, name="Harbour Grand Prix")
    return club


@pytest.fixture
def phone(open_page, official):
    return open_page(phone=True, user=official)


def placed(race):
    return list(race.results.exclude(place=None).order_by("place").values_list("driver__name", flat=True))


def plates(page):
    return page.locator("[data-car][aria-pressed=true]")


def look_at(page, scope, route, *args):
    page.goto(url_of(scope, route, *args))
    check(page)


def check(page):
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url


def test_a_ten_car_result_takes_eleven_taps_and_no_scrolling(club, phone):
    phone.goto(url_of(club.race(1), "race-result"))
    phone.evaluate("addEventListener('click', () => sessionStorage.taps = Number(sessionStorage.taps ?? 0) + 1)")
    tap(phone, *reversed(TEN))
    assert phone.evaluate("scrollY") == 0
    expect(phone.get_by_role("button", name="Save the result")).to_be_in_viewport(ratio=1)
    press(phone, "Save the result")
    assert phone.evaluate("sessionStorage.taps") == "11"
    assert placed(club.race(1)) == TEN[::-1]


def test_a_slip_is_mended_by_a_second_tap_and_a_retirement_closes_the_gap(club, phone):
    phone.goto(url_of(club.race(1), "race-result"))
    tap(phone, *TEN, TEN[0], TEN[1], TEN[1], TEN[0])
    retire(phone, TEN[2], "engine")
    expect(phone.get_by_role("button", name="accident roll")).to_have_count(0)
    press(phone, "Save the result")
    assert placed(club.race(1)) == [TEN[1], TEN[0], *TEN[3:]]


@pytest.mark.parametrize("language", ["fr", "pt-br"])
def test_the_names_stay_under_the_thumb_as_the_prompt_changes(club, open_page, official, language):
    results.record_result(club.race(1), [club.finish(name, place) for place, name in enumerate(TEN, 1)], actor=None)
    phone = open_page(phone=True, user=official, locale=language)
    phone.goto(url_of(club.race(1), "race-result"))
    last, prompts, tops = phone.locator("[data-car]").last, set(), set()
    for target in (last, last, phone.get_by_role("radio").last, last):
        target.tap()
        prompts.add(phone.locator("[data-prompt]").inner_text())
        tops.add(phone.locator(".taps").evaluate("taps => taps.offsetTop"))
    assert (len(prompts), len(tops)) == (4, 1)


def test_a_half_entered_result_survives_a_reload_a_lost_connection_and_a_change_of_phone(
    club, phone, open_page, official
):
    url = url_of(club.race(1), "race-result")
    phone.goto(url)
    phone.route("**/draft/", lambda route: route.fulfill(status=408))
    tap(phone, *TEN[:3])
    expect(phone.get_by_text("cannot be reached")).to_be_visible()
    phone.unroute("**/draft/")
    with phone.expect_response("**/draft/"):
        phone.reload()
    expect(plates(phone)).to_have_count(3)
    other = open_page(phone=True, user=official)
    other.goto(url)
    expect(plates(other)).to_have_count(3)


def test_a_result_is_entered_from_the_keyboard(club, open_page, official):
    page = open_page(user=official)
    page.goto(url_of(club.race(1), "race-result"))
    page.locator("[data-car]").first.focus()
    listed = [name.strip() for name in page.locator("[data-car]").all_inner_texts()]
    for _ in TEN:
        page.keyboard.press("Space")
        page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    assert placed(club.race(1)) == listed


def test_a_result_is_typed_without_the_script(club, open_page, official):
    page = open_page(user=official, java_script_enabled=False)
    page.goto(url_of(club.race(1), "race-result"))
    for place, name in enumerate(TEN, 1):
        page.locator(f"#id_place_{club[name].pk}").fill(str(place))
    with page.expect_navigation():
        page.keyboard.press("Enter")
    assert placed(club.race(1)) == TEN


def test_the_pages_before_a_race_are_accessible(club, phone, official):
    race = club.race(1)
    fund(club, TEN[0], 70)
    fund(club, "Fernleaf", 3)
    hand_to(club, official, TEN[0])
    for route in ("race-night", "line-up", "my-race"):
        look_at(phone, race.round, route)
    for route in ("race-pits", "race-team-points", "race-driver-points"):
        look_at(phone, race, route)
    grids.record_times(race, {club[name]: 20 + index % 9 for index, name in enumerate(TEN)}, actor=None)
    look_at(phone, race, "race-grid")


def test_the_pages_of_a_race_and_its_corrections_are_accessible_in_the_dark(club, open_page, official):
    phone, race = open_page(phone=True, user=official, color_scheme="dark"), club.race(1)
    look_at(phone, race, "race-accident", "race", club[TEN[0]].pk)
    accidents.record_accident(race, club[TEN[0]], Session.RACE, (1, 2), actor=None, first_lap=True)
    look_at(phone, race, "race-accident", "race", club[TEN[0]].pk)
    look_at(phone, race, "race-restart")
    phone.goto(f"/leagues/club/2026/new-driver/{club[TEN[0]].pk}/")
    check(phone)
    phone.goto(url_of(race, "race-result"))
    tap(phone, *TEN[1:8])
    retire(phone, TEN[8], "bodywork")
    press(phone, "Save the result")
    expect(phone.locator(f"#id_place_{club[TEN[9]].pk}")).to_be_focused()
    check(phone)
    finishers = [club.finish(name, place) for place, name in enumerate(TEN[1:], 1)]
    results.record_result(race, [*finishers, club.finish(TEN[0])], actor=None)
    results.penalise(race, club[TEN[1]], actor=None, places=2, reason="Jumped the start")
    adjustments.adjust(club.season, -3, "Late", actor=None, driver=club[TEN[2]])
    look_at(phone, race, "race-result")
    look_at(phone, race, "race-corrections")
    look_at(phone, race.round, "adjustments")
    look_at(phone, race.round, "race-night")


def test_fifty_six_players_run_a_round_on_six_tables(open_page):
    field = {f"Team {team}": [f"Driver {team}{car}" for car in "AB"] for team in range(1, 30)}
    club = Club(field=field, rounds=2)
    club.set(table_size=10)
    player, official = club.member(Access.PLAYER), club.member(Access.ORGANISER)
    hand_to(club, player, "Driver 1A")
    own = open_page(phone=True, user=player)
    own.goto("/leagues/club/2026/rounds/1/")
    press(own, "Your car", "link")
    press(own, "I can’t")

    phone = open_page(phone=True, user=official)
    phone.goto("/leagues/club/")
    press(phone, "Run the night", "link")
    press(phone, "Line-up", "link")
    expect(phone.get_by_role("checkbox", name="Driver 1A")).not_to_be_checked()
    phone.get_by_role("checkbox", name="Driver 2A").tap()
    press(phone, "Save the line-up")
    press(phone, "Seat the tables", "link")
    expect(phone.get_by_text("56 drivers are coming")).to_be_visible()
    press(phone, "Seat by a draw")
    check(phone)
    look_at(phone, club.round(1), "race-night")
    winners = []
    for number in range(1, 7):
        press(phone.get_by_role("region", name=f"Table {number}"), "Pits", "link")
        press(phone, "Roll for them")
        press(phone, "Result", "link")
        names = [name.strip() for name in phone.locator("[data-car]").all_inner_texts()]
        tap(phone, *names)
        press(phone, "Save the result")
        winners.append(names[0])

    tables = club.sheet(1).tables
    assert [len(table.drivers) for table in tables] == [10, 10, 9, 9, 9, 9]
    assert all(pit.settled for table in tables for pit in table.pits)
    assert [club.points()[name] for name in winners] == [10] * 6
    phone.goto(url_of(club.round(2), "seating"))
    press(phone, "Seat by standings")
    assert set(winners) <= {car.driver.name for car in club.sheet(2).table(1).drivers}
