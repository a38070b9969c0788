"""Every page in a real browser, on a phone and a desktop. A decimal comma where a script reads it fails too."""

import pytest

from tests.routes.table import ROUTES, Who
from tests.routes.world import World
from tests.support.browser import DESKTOP, PHONE, assert_fits

PAGES = [name for name, route in ROUTES.items() if "GET" in route.methods and name != "admin:index"]


@pytest.mark.parametrize("locale", ["fr-FR", "pt-BR"])
def test_nothing_is_cut_off(open_page, settings, locale):
    settings.EMAIL_URL = "set"  # no worker runs here, so none is sent
    world = World()
    phones = {
        who: open_page(phone=True, user=world.users.get(who), locale=locale)
        for who in (Who.VISITOR, Who.OWNER, Who.INSTALLATION_OWNER)
    }
    faults, seen = [], 0
    for name in PAGES:
        least = ROUTES[name].least
        phone = phones[least if least in phones else Who.OWNER]
        if phone.request.head(world.url(name)).headers.get("content-type", "").startswith("text/html"):
            phone.goto(world.url(name))
            phone.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
            seen += 1
            for size in (DESKTOP, PHONE):
                phone.set_viewport_size(size)
                try:
                    assert_fits(phone, shortened=".account a")
                except AssertionError as fault:
                    faults.append(f"{size['width']} px: {fault}")
    assert seen > 90
    assert faults == []
