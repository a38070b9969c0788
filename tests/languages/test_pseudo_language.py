"""The pseudo-language on what only a played league or a running script shows. `tests/routes` has every route."""

from collections import Counter, deque
from urllib.parse import urljoin, urlsplit

import pytest
from django.contrib.auth.models import User
from django.urls import resolve
from playwright.sync_api import expect
from selectolax.lexbor import LexborHTMLParser

from league.models import Access, League
from league.services.leagues import set_role
from races.demo import create_demo
from rules.championship.terms import Game
from tests.races.live.conftest import OnlineRace, _seeded_dice, online_club  # noqa: F401
from tests.support.accounts import browser_of
from tests.support.jobs import run_queued_jobs
from tests.support.pseudo_language import CODE, Proofreader, pseudo, texts_on

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("pseudo_language")]

PAGES_OF_A_ROUTE = 6


def test_the_proofreader_finds_what_was_not_translated(club):
    proofreader = Proofreader()
    page = f'<p title="Tip">{pseudo("Won by")} Ada</p><p>Ada won</p><template><b>Later</b></template><code>up</code>'
    proofreader.read(texts_on(page), "here")
    assert proofreader.untranslated.keys() == {"Tip", "Ada won", "Later"}


@pytest.mark.parametrize("slug", ["demo", "demo-cockpit"])
def test_the_pages_that_a_demo_league_links_to(db, slug):
    create_demo()
    run_queued_jobs()
    League.objects.update(language=CODE)
    owner = User.objects.create(username="zed")
    set_role(League.objects.get(slug=slug), owner, Access.OWNER, actor=None)
    browser, proofreader, home = browser_of(owner), Proofreader(), f"/leagues/{slug}/"
    waiting, found, read = deque([home]), {home}, Counter()
    while waiting:
        address = waiting.popleft()
        route = resolve(urlsplit(address).path).view_name
        read[route] += 1
        if read[route] > (PAGES_OF_A_ROUTE * 8 if route in ("round", "change") else PAGES_OF_A_ROUTE):
            continue
        page = browser.get(address, follow=True)
        if page["Content-Type"].startswith("text/html"):
            proofreader.read_page(page)
            for link in LexborHTMLParser(page.text).css("a[href], [hx-get]"):
                target = link.attributes.get("hx-get") or link.attributes["href"] or ""
                target = urljoin(page.request["PATH_INFO"], target).partition("#")[0]
                if target.startswith(home) and target not in found and not target.endswith((".png", ".xlsx", ".ods")):
                    found.add(target)
                    waiting.append(target)
    assert {"standings", "round", "replay", "driver", "records", "title-race", "change", "race-result"} <= read.keys()
    assert proofreader.untranslated == {}


@pytest.mark.parametrize("game", [Game.FORMULE_DE, Game.COCKPIT_F1])
def test_an_online_race_from_the_grid_to_the_debrief(open_page, game):
    club = online_club(game)
    race, proofreader = OnlineRace(club, round=1, people=["Ada"]), Proofreader()
    phone = open_page(phone=True, user=club.users["Ada"], locale=CODE)
    for _ in range(8):
        phone.goto(race.live.get_absolute_url())
        expect(phone.locator(".options button").first).to_be_visible()
        proofreader.read(texts_on(phone.content()), "the driving page")
        race.move("Ada")
    race.to_the_flag()
    phone.goto(race.live.get_absolute_url())
    proofreader.read(texts_on(phone.content()), "the debrief")
    phone.goto(club.race(1).simulated.get_absolute_url())
    phone.get_by_role("slider").press("End")
    proofreader.read(texts_on(phone.content()), "the replay")
    assert proofreader.untranslated == {}
