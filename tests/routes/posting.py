"""Finding every form that posts to a route, ready to be sent."""

import re
from contextlib import closing, contextmanager
from copy import deepcopy
from dataclasses import dataclass
from fnmatch import fnmatchcase
from urllib.parse import urljoin, urlsplit

from django.db import transaction
from django.test import Client
from django.urls import resolve

from tests.routes.scenes import SCENES, SENT_AS, SENT_BY_A_SCRIPT, TYPED, page
from tests.routes.table import ROUTES, Who
from tests.routes.world import World
from tests.support.forms import Form, forms_on

POSTED_TO = [name for name, route in ROUTES.items() if "POST" in route.methods]
ADVICE = "Say in tests/routes/scenes.py how to reach its forms, and what to type."


@dataclass
class FoundForm:
    route: str
    address: str
    form: Form
    world: World
    browser: Client

    def __str__(self):
        return f"{self.route}: {[' '.join(button['text'].split()) for button in self.buttons]}"

    @property
    def buttons(self):
        """One of each kind that submits."""
        submitting = [each for each in self.form.buttons if each.get("type") != "button" and "disabled" not in each]
        return list({(each.get("name"), _kind(each.get("value"))): each for each in reversed(submitting)}.values())

    def data(self, button):
        typed = dict(self.form.samples)
        for pattern, value in TYPED.get(self.route, {}).items():
            names = [
                name for name in self.form.values if name and fnmatchcase(name, pattern.format_map(self.world.values))
            ]
            values = value if isinstance(value, list) else [value(self.world) if callable(value) else value]
            typed |= dict(zip(names, values, strict=False))
        return self.form.sent_by(button, typed)

    @contextmanager
    def trial(self):
        """The browser, for posts that leave nothing behind."""
        cookies = deepcopy(self.browser.cookies)
        with transaction.atomic():
            yield self.browser
            transaction.set_rollback(True)
        self.browser.cookies = cookies


def scenes_of(world, route):
    """Each page that shows the route's forms, for as long as the loop is at it."""
    who = SENT_AS.get(route, max(ROUTES[route].least, Who.OWNER))
    for scene in SCENES.get(route, [page(route)]):
        with world.browser(who) as browser:
            yield scene(world, browser)


def check_each_form(world, route, check):
    """Calls `check` with one form of each kind that posts to the route. Fails if one of its scenes shows none."""
    checked = set()
    with closing(scenes_of(world, route)) as scenes:
        for shown in scenes:
            forms = [each for each in _forms(world, route, shown) if each.buttons]
            assert forms, f"{shown.request['PATH_INFO']} has no form that posts to {route}. {ADVICE}"
            for found in forms:
                names = [*found.form.values, *(each.get("name") for each in found.buttons)]
                kind = (frozenset(map(_kind, names)), found.form.values.get("do"), _kind(found.buttons[0].get("value")))
                if kind not in checked:
                    checked.add(kind)
                    check(found)


def _forms(world, route, shown):
    for form in forms_on(shown):
        address = world.url(route) if route in SENT_BY_A_SCRIPT else urljoin(shown.request["PATH_INFO"], form.action)
        if form.is_post and resolve(urlsplit(address).path).view_name == route:
            yield FoundForm(route, address, form, world, shown.client)


def _kind(name):
    """The same for two names or values that differ only in an id."""
    return re.sub(r"\d+", "0", name or "")
