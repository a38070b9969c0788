"""Driving the race-night pages, with a test client or with a thumb."""

import re
from html import unescape

from django.test import Client
from django.utils.translation import gettext, pgettext

from league.display.night import url_of
from league.services import entries, leagues, roster
from rules.championship.facts import Opening
from rules.championship.terms import Skill


class Tab:
    """A page as one person loaded it. What it posts rests on what it showed then."""

    def __init__(self, user, scope, route, *args):
        self.client, self.url = Client(), url_of(scope, route, *args)
        self.client.force_login(user)
        self.reload()

    def reload(self):
        return self._show(self.client.get(self.url, follow=True))

    def post(self, do=None, **data):
        return self._show(self.client.post(self.url, self.keys(do) | data, follow=True))

    def tap_twice(self, do=None, **data):
        data = self.keys(do) | data
        self.client.post(self.url, data, follow=True)
        return self._show(self.client.post(self.url, data, follow=True))

    def keys(self, do=None):
        seen = re.search(r'name="seen" value="(\w*)"', self.html)
        return ({"do": do} if do else {}) | ({"seen": seen[1]} if seen else {})

    def error(self, field):
        """The message beside a field."""
        found = re.search(rf'id="id_{field}_error">(.*?)</ul>', self.html)
        return re.sub("<.*?>", "", found[1]) if found else ""

    def value(self, field):
        found = re.search(rf'name="{field}" value="(.*?)"', self.html)
        return found[1] if found else ""

    def __contains__(self, text):
        return text in self.html

    def _show(self, response):
        self.status, self.html = response.status_code, unescape(response.text).replace("\xa0", " ")
        self.path = response.request["PATH_INFO"]
        return self


def each(club, field, **values):
    """`each(club, "place", Ada=1)` is the post for Ada's place field."""
    return {f"{field}_{club[name].pk}": value for name, value in values.items()}


def order(club, finishers, retired=""):
    places = {name: place for place, name in enumerate(finishers.split(), 1)}
    return each(club, "place", **places) | each(club, "status", **dict.fromkeys(retired.split(), "retired"))


def fund(club, name, amount):
    """Last year's points for a driver, or wins for a team."""
    entries.set_opening(club.season, club[name], Opening(last_year=amount), actor=None)


def hand_to(club, user, *drivers):
    player = roster.add_player(club.league, user.username, actor=None)
    leagues.link_player(club.league, user, player, actor=None)
    for name in drivers:
        roster.update_driver(club[name], actor=None, player=player, skill=Skill.CLUB)


def tap(page, *names):
    for name in names:
        page.locator("[data-car]").filter(has=page.get_by_text(name, exact=True)).tap()


def press(within, name, role="button"):
    """Taps a button or a link, and waits for the page that it leads to."""
    with getattr(within, "page", within).expect_navigation():
        within.get_by_role(role, name=name).first.tap()


def retire(page, name, cause):
    page.get_by_role("radio", name=pgettext("a car in a race", "Retired")).tap()
    tap(page, name)
    page.get_by_role("group", name=name, exact=True).get_by_label(gettext("Cause")).select_option(cause)
    page.get_by_role("radio").first.tap()
