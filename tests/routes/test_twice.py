"""Every form, sent twice, takes effect once and gets the same answer."""

import re
from copy import deepcopy
from pathlib import Path

import pytest
from django.template.utils import get_app_template_dirs

from league.submissions.models import Receipt
from tests.routes.posting import ADVICE, POSTED_TO, check_each_form, scenes_of
from tests.routes.scenes import SENT_BY_A_SCRIPT
from tests.routes.world import writes
from tests.support.servers import CHECKOUT

pytestmark = pytest.mark.slow


def answer(response):
    return response.status_code, response.get("Location"), response.content, response.cookies.keys() - {"csrftoken"}


def is_accepted_once(found, button):
    with found.trial() as browser:
        Receipt.objects.all().delete()
        data = found.data(button)
        again = deepcopy(data)  # sending a file reads it to its end
        first = browser.post(found.address, data)
        if found.route in SENT_BY_A_SCRIPT:
            assert answer(browser.post(found.address, again)) == answer(first), str(found)
            return first.status_code < 400
        if not Receipt.objects.exists():
            return False
        with writes() as written:
            second = browser.post(found.address, again)
        assert (answer(second), written) == (answer(first), []), str(found)
        return True


@pytest.mark.parametrize("route", POSTED_TO)
def test_a_form_sent_twice_gets_its_first_answer(world, route):
    def check(found):
        accepted = [is_accepted_once(found, button) for button in found.buttons]
        assert any(accepted), f"The form was refused: {found}. {ADVICE}"

    check_each_form(world, route, check)


def test_no_template_has_a_form_that_is_never_sent(world):
    folders = [folder for folder in get_app_template_dirs("templates") if "site-packages" not in folder.parts]
    files = [file for folder in folders for file in folder.rglob("*.html")]
    with_a_form = {file for file in files if re.search(r"""<form[^>]*method=["']?post""", file.read_text(), re.I)}
    drawn = {
        Path(template.origin.name)
        for route in POSTED_TO
        for shown in scenes_of(world, route)
        for template in shown.templates
    }
    assert len(with_a_form) > 30
    assert not sorted(str(file.relative_to(CHECKOUT)) for file in with_a_form - drawn), ADVICE
