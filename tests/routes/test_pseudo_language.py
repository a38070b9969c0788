"""With a pseudo-language on, every page and every answer to a form holds no untranslated text but names."""

from contextlib import closing

import pytest

from league.models import Circuit, League
from tests.routes import scenes
from tests.routes.posting import POSTED_TO, check_each_form, scenes_of
from tests.routes.table import ROUTES, Who
from tests.support.forms import press
from tests.support.pseudo_language import CODE, Proofreader, pseudo

pytestmark = pytest.mark.slow

PAGES = [name for name, route in ROUTES.items() if "GET" in route.methods and name != "admin:index"]
TYPED_IN_THE_WORLD = ("Was Cy not ahead?", "Team 1", "Late", "Jumped the start", "Zed", "Yan", "Green")
THE_WORLDS_SHEET = ("A: round", "B: driver", "C: position")


@pytest.fixture
def proofreader(world, pseudo_language, monkeypatch):
    League.objects.update(language=CODE)
    monkeypatch.setattr(scenes, "press", lambda page, button, typed: press(page, pseudo(button), typed))
    typed = [value for form in scenes.TYPED.values() for value in form.values() if isinstance(value, str)]
    track = " ".join(Circuit.objects.get(name="Home").text.split())
    return Proofreader(*TYPED_IN_THE_WORLD, *THE_WORLDS_SHEET, *typed, track)


@pytest.mark.parametrize("route", PAGES)
def test_each_page_for_each_kind_of_reader(world, proofreader, route):
    for who in sorted({Who.VISITOR, Who.PLAYER, Who.OWNER, ROUTES[route].least}):
        with world.browser(who) as browser:
            proofreader.read_page(browser.get(world.url(route), follow=True))
    assert proofreader.untranslated == {}


@pytest.mark.parametrize("route", [route for route in POSTED_TO if route != "language"])
def test_each_form_whether_accepted_or_refused(world, proofreader, route):
    def send(found):
        for button in found.buttons:
            filled = found.data(button)
            for data in (filled, *(filled | dict.fromkeys(found.form.typed - {None}, wrong) for wrong in ("", "-1"))):
                with found.trial() as browser:
                    proofreader.read_page(browser.post(found.address, data, follow=True))

    with closing(scenes_of(world, route)) as shown:
        for page in shown:
            proofreader.read_page(page)
    check_each_form(world, route, send)
    assert proofreader.untranslated == {}
