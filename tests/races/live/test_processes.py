"""With the real site and its real live worker."""

import json
import re
import threading
from contextlib import suppress
from http.client import HTTPException

from django.db.models import F
from django.utils import timezone
from playwright.sync_api import expect

from league.services.tokens import issue_token
from races.jobs.kinds import Queue
from races.models import LiveRace, LiveSeat, LiveStep
from races.tracks.services import set_overrides
from rules.championship.terms import Game
from rules.engine.saved import loads, restore
from rules.games import engine_for
from tests.races.live.conftest import RACES, cheapest, online_club
from tests.support.browser import assert_accessible
from tests.support.servers import kill_9, wait_for

OPTION = ".options button"
# The real processes roll real dice, so these figures leave no roll that puts a careful driver out in the first turns.
HARMLESS = {
    Game.FORMULE_DE: {
        "laps": "1",
        **dict.fromkeys(("collision_dry", "collision_rain", "engine_dry", "engine_rain", "stall_on"), "0"),
        **dict.fromkeys(("blocked_brakes", "blocked_tires"), "0, 0, 0, 0, 0, 0"),
        "weather_bands": "0, 0",
    },
    Game.COCKPIT_F1: {
        "race.laps": "1",
        **{f"event.{event}_{speed}": "none" for event in ("gravel", "hitter", "hit") for speed in ("low", "high")},
    },
}


def harmless_club(game=Game.FORMULE_DE, **options):
    club = online_club(game, **options)
    set_overrides(club.season, HARMLESS[game], actor=None)
    club.set(accidents="off")  # a bot's crash could stop the race
    return club


def test_killing_the_site_and_its_workers_loses_no_move_and_rolls_no_die_twice(installation):
    club = harmless_club()
    headers = {
        "Authorization": f"Bearer {issue_token(club.league, club.users['organiser'], 'test')}",
        "Content-Type": "application/json",
    }
    acknowledged, dice_seen = {}, {}

    def call(method, path, body=None):
        status, text = installation.request(method, path, body and json.dumps(body), headers)
        assert status < 300, text
        state = json.loads(text)
        for event in state["events"]:
            assert dice_seen.setdefault(event["step"], event["die"]) == event["die"]
        return state

    def drive(moves):
        for _ in range(moves):
            state = wait_for(
                lambda: (
                    (each := call("GET", f"{url}?since=0")) and (each["turn"] or each["state"] != "running") and each
                )
            )
            if not state["turn"]:
                return
            answer = cheapest(state["turn"])
            call("POST", f"{url}moves/", {"step": state["step"], "answer": answer})
            acknowledged[state["step"]] = answer

    def drive_until_cut_off():
        with suppress(OSError, HTTPException):
            drive(1000)

    site = installation.serve()
    url = f"{RACES}{call('POST', RACES, {'round': 1, 'people': [club['Ada'].pk, club['Cy'].pk]})['id']}/"
    for moves in (6, 14):
        driver = threading.Thread(target=drive_until_cut_off)
        driver.start()
        wait_for(lambda moves=moves, driver=driver: len(acknowledged) >= moves or not driver.is_alive())
        kill_9(site)
        driver.join()
        site = installation.serve()
    drive(1000)
    stored = dict(LiveStep.objects.values_list("index", "value"))
    assert len(acknowledged) >= 14
    assert acknowledged.items() <= stored.items()
    assert {step: die for step, die in dice_seen.items() if die}.items() <= stored.items()
    saved = loads(club.race(1).simulated.saved)
    assert (len(saved.steps), restore(saved, engine_for(Game.FORMULE_DE)).pending) == (len(stored), None)


def whose_turn():
    live = wait_for(lambda: LiveRace.objects.exclude(awaited=None, state="running").first())
    return live.seats.get(car=live.awaited).name if live.state == "running" else None


def decisions():
    return LiveStep.objects.filter(by=LiveStep.By.PERSON).count()


def tap_the_best_space(page):
    before = decisions()
    expect(page.locator(".map.moving")).to_have_count(0)
    box = page.locator(".target circle").first.bounding_box()
    assert box["width"] >= 26
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    wait_for(lambda: decisions() > before)


def answer(page):
    expect(page.locator(OPTION).first).to_be_visible()
    if page.locator(".target").count():
        return tap_the_best_space(page)
    before, free = decisions(), page.locator(f"{OPTION}.free")
    (free.last if page.locator(".options.gear .free").count() else page.locator(OPTION).first).click()
    return wait_for(lambda: decisions() > before)


def test_two_people_and_bots_race_from_the_set_up_to_the_standings(installation, open_page):
    club = harmless_club()
    installation.start("worker", "--queue", Queue.LIVE.value)
    television = open_page()
    television.goto("/leagues/club/2026/tv/")
    television.evaluate("window.neverReloaded = true")  # or it would have left full screen
    organiser = open_page(user=club.users["organiser"])
    organiser.goto("/leagues/club/2026/online/")
    organiser.get_by_role("link", name="Race round 1 online").click()
    brisk = organiser.locator("#estimate").inner_text()
    organiser.get_by_label("Clock for each move").select_option("3600")
    expect(organiser.locator("#estimate")).not_to_have_text(brisk)
    assert_accessible(organiser)
    organiser.get_by_role("button", name="Start the race").click()
    expect(organiser.locator("#race")).to_be_visible()
    address = LiveRace.objects.get().get_absolute_url()
    phones = {name: open_page(phone=True, user=club.users[name]) for name in ("Ada", "Cy")}
    spectator = open_page()
    spectator.goto("/leagues/club/2026/tv/")
    spectator.locator(".broadcast h2 a").click()
    for page in phones.values():
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(address)

    first = phones[whose_turn()]
    expect(first).to_have_title(re.compile("^Your turn"))
    assert_accessible(first)
    first.locator(OPTION).first.evaluate("button => { button.click(); button.click(); }")
    first.get_by_text("Or share them out yourself").click()
    assert decisions() == 1
    first.get_by_label("Fewer: Tires").click()
    expect(first.get_by_role("button", name="Build this car")).to_be_disabled()
    first.get_by_label("More: Fuel").click()
    first.get_by_role("button", name="Build this car").click()
    wait_for(lambda: decisions() == 2)
    assert LiveStep.objects.filter(by=LiveStep.By.PERSON).latest("index").value == [5, 3, 3, 3, 3, 3]

    for _ in range(5):
        answer(phones[whose_turn()])
    phones[whose_turn()].reload()
    expect(phones[whose_turn()].locator("#own-place")).to_have_text(re.compile("^P[1-4]$"))
    answer(phones[whose_turn()])

    whose_turn()
    LiveRace.objects.update(due_at=timezone.now())
    wait_for(LiveStep.objects.filter(by=LiveStep.By.CLOCK).exists)
    expect(spectator.locator("#commentary")).to_contain_text("Time is up")
    expect(spectator.locator(OPTION)).to_have_count(0)
    expect(television.locator(".broadcast h2")).to_contain_text(f"Waiting for {whose_turn()}")
    expect(television.locator(".broadcast .marker:visible")).to_have_count(4)
    expect(television.locator("#screen")).to_be_hidden()
    assert_accessible(television)

    page, before = phones[whose_turn()], decisions()
    expect(page.locator("#commentary")).to_contain_text("Time is up")  # or its question may be the one that timed out
    expect(page.locator(OPTION).first).to_be_visible()
    assert_accessible(page)
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    wait_for(lambda: decisions() > before)

    for name, page in phones.items():
        page.get_by_text("Hand over, pause or abandon").click()
        page.get_by_role("button", name="Hand over to the flag").click()
        wait_for(LiveSeat.objects.filter(name=name).exclude(bot_until_lap=None).exists)
    expect(phones["Ada"].get_by_role("heading", name="Debrief: Ada")).to_be_visible(timeout=90_000)
    assert_accessible(phones["Ada"])
    assert phones["Ada"].evaluate("document.documentElement.scrollWidth") <= 360
    phones["Ada"].locator("main").get_by_role("link", name="Standings").click()
    expect(phones["Ada"].locator("tbody tr").first).to_contain_text(club.race(1).results.get(place=1).driver.name)
    expect(television.locator(".steps-up")).to_be_visible()
    assert television.evaluate("window.neverReloaded")


def test_one_tap_gives_a_lap_of_cockpit_against_bots(installation, open_page):
    club = harmless_club(Game.COCKPIT_F1)
    installation.start("worker", "--queue", Queue.LIVE.value)
    phone = open_page(phone=True, user=club.users["Ada"])
    phone.goto("/leagues/club/")
    phone.get_by_role("button", name="Drive").click()
    for _ in range(5):
        answer(phone)
    assert (LiveRace.objects.get().race, decisions()) == (None, 5)
    expect(phone.locator(".map.moving")).to_have_count(0)
    phone.locator(OPTION).first.evaluate(
        "button => { button.click(); window.deaf = getComputedStyle(answers).pointerEvents === 'none'; }"
    )
    assert phone.evaluate("deaf"), "the second half of a double tap must not reach the next question"


def test_a_move_that_must_wait_is_no_error_and_a_page_follows_a_restored_backup(installation, open_page):
    club = harmless_club()
    installation.start("worker", "--queue", Queue.LIVE.value)
    phone = open_page(phone=True, user=club.users["Ada"], loses_signal=True)
    phone.route("**/moves/", lambda route: route.fulfill(status=503))  # first: one set while a page loads can miss
    phone.goto("/leagues/club/")
    phone.get_by_role("button", name="Drive").click()
    phone.locator(OPTION).first.click()
    expect(phone.locator("#hint")).to_contain_text("on its way")
    with phone.expect_response(lambda response: response.status == 200 and "seen=" in response.url):
        LiveRace.objects.update(version=F("version") + 1)  # as when a clock is put back
    with phone.expect_response("**/moves/"):
        pass
    assert (phone.locator(OPTION).count(), phone.locator("#trouble").is_hidden()) == (0, True)
    phone.unroute("**/moves/")
    expect(phone.locator(OPTION).first).to_be_visible()
    assert decisions() == 1
    with phone.expect_event("load"):
        LiveRace.objects.update(version=1)
    answer(phone)
