"""An owner who names another league's rows, in an address or in a form, reaches none of them."""

import re

import pytest

from tests.routes.table import BOTH, ROUTES, Who
from tests.routes.world import FOREIGN, SECRET, arguments_of, writes
from tests.support.forms import forms_on

IN_A_LEAGUE = {name: route for name, route in ROUTES.items() if "league" in arguments_of(name)}
IDS = [(name, each) for name in IN_A_LEAGUE for each in arguments_of(name) if each in ("pk", "driver", "revision")]


@pytest.mark.parametrize(("name", "argument"), IDS)
def test_another_leagues_id_in_an_address_is_not_found(world, name, argument):
    url = world.url(name, **{argument: FOREIGN})
    for method in ROUTES[name].methods:
        with world.browser(Who.OWNER) as browser, writes() as written:
            response = getattr(browser, method.lower())(url)
        assert (response.status_code, written) == (404, [])


def with_foreign_ids(form):
    """The form as each button would send it, with the neighbour's id in one choice, or in every field's name."""
    for button in form.buttons:
        data = form.sent_by(button)
        pressed = [button["name"]] if button.get("value", "").isdecimal() else []
        for field in [*sorted(form.choices), *pressed]:
            yield data | {field: FOREIGN}
        renamed = {re.sub(r"\d+", str(FOREIGN), field): value or "1" for field, value in data.items()}
        if renamed.keys() != data.keys():
            yield data | renamed


@pytest.mark.parametrize("name", [name for name, route in IN_A_LEAGUE.items() if route.methods == BOTH])
def test_another_leagues_id_in_a_form_is_neither_shown_nor_written(world, name):
    with world.browser(Who.OWNER) as browser:
        page = browser.get(world.url(name), follow=True)
    for form in forms_on(page):
        for data in with_foreign_ids(form):
            with world.browser(Who.OWNER) as browser, writes() as written:
                response = browser.post(form.action, data, follow=True)
            assert SECRET not in response.text, data
            assert not [each for each in written if re.search(rf"[ (]{FOREIGN}\b", each)], data
