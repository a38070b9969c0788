"""An owner who names another league's rows, in an address or in a form, reaches none of them."""

import re

import pytest

from tests.routes.posting import POSTED_TO, check_each_form
from tests.routes.table import ROUTES, Who
from tests.routes.world import FOREIGN, SECRET, arguments_of, writes

pytestmark = pytest.mark.slow

IN_A_LEAGUE = {name: route for name, route in ROUTES.items() if "league" in arguments_of(name)}
USUAL_FIELDS = ("id", "pk", "league", "season", "round", "race", "driver", "team", "player")
IDS = [(name, each) for name in IN_A_LEAGUE for each in arguments_of(name) if each in ("pk", "driver", "revision")]


@pytest.mark.parametrize(("name", "argument"), IDS)
def test_another_leagues_id_in_an_address_is_not_found(world, name, argument):
    url = world.url(name, **{argument: FOREIGN})
    for method in ROUTES[name].methods:
        with world.browser(Who.OWNER) as browser, writes() as written:
            response = getattr(browser, method.lower())(url)
        assert (response.status_code, written) == (404, [])


def with_foreign_ids(found, button):
    """What a button would send, with the neighbour's id in one choice, in every field's name, or in fields added."""
    data = found.data(button)
    pressed = [button["name"]] if button.get("value", "").isdecimal() else []
    for field in [*sorted(found.form.choices), *pressed]:
        yield found.data(button) | {field: FOREIGN}
    renamed = {re.sub(r"\d+", str(FOREIGN), field): value or "1" for field, value in data.items()}
    if renamed.keys() != data.keys():
        yield found.data(button) | renamed
    yield dict.fromkeys(USUAL_FIELDS, FOREIGN) | found.data(button)


@pytest.mark.parametrize("name", [name for name in POSTED_TO if name in IN_A_LEAGUE])
def test_another_leagues_id_in_a_form_is_neither_shown_nor_written(world, name):
    """`test_twice.py` shows that the same forms are accepted without the neighbour's ids."""

    def check(found):
        for button in found.buttons:
            for data in with_foreign_ids(found, button):
                with found.trial() as browser, writes() as written:
                    response = browser.post(found.address, data, follow=True)
                assert SECRET not in response.text, data
                assert not [each for each in written if re.search(rf"[ (]{FOREIGN}\b", each)], data

    check_each_form(world, name, check)
