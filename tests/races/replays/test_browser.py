from itertools import combinations

import pytest
from playwright.sync_api import expect

from league.models import Access
from races.simulation.services import simulate_now
from races.tracks.services import set_overrides
from rules.championship.terms import Game
from tests.races.simulation.clubs import grid, racing_club, simulate_until
from tests.support.browser import assert_accessible


def names(page):
    return page.locator(".timing .who b").all_inner_texts()


def places(page):
    return [marker.get_attribute("transform") for marker in page.locator(".marker").all()]


def overlap(a, b):
    return all(a[at] < b[at] + b[size] and b[at] < a[at] + a[size] for at, size in (("x", "width"), ("y", "height")))


@pytest.mark.parametrize(
    ("game", "gauge"), [(Game.FORMULE_DE, "formule_de.part.tires"), (Game.COCKPIT_F1, "cockpit.part.tyres")]
)
def test_a_replay_can_be_stepped_played_paused_and_scrubbed_on_a_phone(phone, game, gauge):
    club = racing_club(game=game)
    club.set(accidents="no")
    simulate_now(club.season, 1, seed=1)
    phone.goto("/leagues/club/2026/rounds/1/")
    phone.get_by_role("link", name="Watch the replay").click()
    scrub = phone.get_by_role("slider")
    expect(phone.locator("#turn")).to_have_text("On the grid")
    on_the_grid, remarks = places(phone), phone.locator(".commentary li:visible").count()
    wear = phone.locator(f'[data-gauge="{gauge}"] span').all_inner_texts()
    assert names(phone) == grid(club, 1)
    labels = phone.locator(".marker text:visible").evaluate_all("all => all.map(e => e.getBoundingClientRect())")
    assert len(labels) >= 2
    assert not any(overlap(*pair) for pair in combinations(labels, 2))
    assert phone.evaluate("document.documentElement.scrollWidth") <= 360
    assert_accessible(phone)

    phone.get_by_label("One move on").click()
    expect(scrub).to_have_value("1")
    phone.get_by_label("One move back").click()
    assert places(phone) == on_the_grid

    phone.get_by_role("button", name="Play").click()
    phone.wait_for_function("() => document.getElementById('scrub').value > 10")
    phone.get_by_role("button", name="Pause").click()
    paused = places(phone)
    phone.wait_for_timeout(200)
    assert places(phone) == paused != on_the_grid

    whole_map = phone.locator(".screen .map").get_attribute("viewBox")
    phone.locator(".timing button").last.click()
    assert phone.locator(".screen .map").get_attribute("viewBox") != whole_map

    scrub.fill(scrub.get_attribute("max"))
    finishers = [result.driver.name for result in club.race(1).results.exclude(place=None).order_by("place")]
    assert names(phone)[: len(finishers)] == finishers
    assert phone.locator(".commentary li:visible").count() > remarks
    assert sorted(phone.locator(f'[data-gauge="{gauge}"] span').all_inner_texts()) != sorted(wear)
    expect(phone.locator("#weather")).not_to_be_empty()


def test_no_label_is_cut_off_by_the_edge_of_the_map(phone):
    club = racing_club()
    simulate_now(club.season, 1, seed=1)
    phone.goto("/leagues/club/2026/rounds/1/tables/1/replay/")
    edges, scrub = phone.locator(".screen .map").bounding_box(), phone.get_by_role("slider")
    for frame in range(0, int(scrub.get_attribute("max")), 2):
        scrub.fill(str(frame))
        for label in phone.locator(".marker text:visible").evaluate_all(
            "all => all.map(e => e.getBoundingClientRect())"
        ):
            assert edges["x"] <= label["left"] < label["right"] <= edges["x"] + edges["width"]


def test_every_car_has_finished_or_is_out_in_the_last_frame(phone):
    simulate_now(racing_club().season, 1, seed=1)
    phone.goto("/leagues/club/2026/rounds/1/tables/1/replay/")
    slider = phone.get_by_role("slider")
    slider.fill(slider.get_attribute("max"))
    assert {text.lower() for text in phone.locator(".timing .gear").all_inner_texts()} <= {"finished", "out"}


def test_a_restart_sweeps_the_debris_off_the_map(phone):
    club = racing_club()
    club.set(serious_on=20)
    set_overrides(club.season, {"collision_dry": "6", "collision_rain": "6"}, actor=None)
    simulate_until(club, 1, lambda outcome: outcome.restarts == 1)
    phone.goto("/leagues/club/2026/rounds/1/tables/1/replay/")
    restart = int(phone.locator(".commentary li", has_text="will start again").last.get_attribute("data-frame"))
    debris = []
    for frame in (restart - 1, restart, restart - 1):
        phone.get_by_role("slider").fill(str(frame))
        debris.append(phone.locator(".debris:visible").count())
    assert debris[0] == debris[2] > debris[1] == 0


def test_the_organisers_pages_fit_a_phone_and_are_accessible(open_page):
    phone = open_page(phone=True, user=racing_club(game=Game.COCKPIT_F1).member(Access.ORGANISER))
    for path in ("simulate/", "tracks/", "tracks/lagoa-serena/", "tracks/new/", "figures/"):
        phone.goto(f"/leagues/club/2026/{path}")
        assert phone.evaluate("document.documentElement.scrollWidth") <= 360, path
        assert_accessible(phone)
