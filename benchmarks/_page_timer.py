"""Times pages inside one process, for whichever release of Pitwall runs this file in its `shell`.

It drives that release through its commands, addresses and WSGI application, and imports nothing else that could differ.
Each line of input names a function of `TRIALS`, which is answered with one line of JSON.
"""

import io
import json
import re
import sys
import time
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import cache
from http.cookies import SimpleCookie
from pathlib import Path
from random import Random
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import connection
from django.test import Client, RequestFactory

from config.wsgi import application
from league.models import Access, League

ROUNDS, PLAYED, CARS, RETIREMENTS = 16, 8, 10, 2
FIRST_YEAR = 2001
Cost = tuple[float, int]  # CPU milliseconds, and queries


class Browser:
    """A client that keeps cookies, and what its last request cost."""

    def __init__(self, user: User | None = None) -> None:
        client = Client()
        if user:
            client.force_login(user, "django.contrib.auth.backends.ModelBackend")
        self.cookies: SimpleCookie = client.cookies
        self.cost: Cost = (0, 0)

    def ask(self, method: str, path: str, body: str = "", expect: str = "2") -> str:
        kind = "application/json" if path.startswith("/api/") else "application/x-www-form-urlencoded"
        values = {name: cookie.value for name, cookie in self.cookies.items() if cookie.value}
        headers = {
            "Host": "localhost",
            "Cookie": "; ".join(f"{name}={value}" for name, value in values.items()),
            "X-CSRFToken": values.get(settings.CSRF_COOKIE_NAME, ""),
        }
        environ = RequestFactory().generic(method, path, body, kind, headers=headers).environ
        queries = []

        def count(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
            queries.append(sql)
            return execute(sql, *rest)

        with connection.execute_wrapper(count):
            started = time.process_time()
            response: Any = application(environ, lambda *_: lambda _: None)
            content = b"".join(response)
            response.close()
            self.cost = 1000 * (time.process_time() - started), len(queries)
        if not str(response.status_code).startswith(expect):
            raise RuntimeError(f"{method} {path} answered {response.status_code}: {content[-2000:]!r}")
        self.cookies.update(response.cookies)
        return content.decode()

    def read(self, path: str) -> Cost:
        self.ask("GET", path)
        return self.cost


class Club:
    """A league whose last season has `played` of its rounds behind it, and its organiser."""

    def __init__(self, seasons: int, cars: int = CARS, played: int = PLAYED) -> None:
        slug, last = f"club-{seasons}-{cars}-{played}", FIRST_YEAR + seasons - 1
        for year in range(FIRST_YEAR, last + 1):
            _import_season(slug, year, played if year == last else ROUNDS, cars)
        user = User.objects.create_user(slug)
        League.objects.get(slug=slug).memberships.create(user=user, role=Access.ORGANISER)
        self.organiser, api = Browser(user), f"/api/v1/leagues/{slug}/seasons/"
        self.organiser.read(f"/leagues/{slug}/-/history/")  # for its CSRF cookie
        for year in range(FIRST_YEAR, last):
            self.organiser.ask("PATCH", f"{api}{year}/", '{"closed": true}')
        for number in range(played + 1, ROUNDS + 1):
            self.organiser.ask("POST", f"{api}{last}/rounds/", json.dumps({"name": f"Grand Prix {number}"}))
        season, round_ = f"/leagues/{slug}/{last}/", f"rounds/{played + 1}/"
        self.race_in_api = f"{api}{last}/{round_}tables/1/"
        self.pages = {
            "standings": season,
            "sheet": f"{season}{round_}sheet/",
            "race_night": f"{season}{round_}night/",
            "result_form": f"{season}{round_}tables/1/result/",
            "records": f"/leagues/{slug}/-/records/",
        }

    def save(self) -> Cost:
        """Enters the next result as the form does, reads the page that follows, and takes the result away again."""
        form = self.organiser.ask("GET", self.pages["result_form"])
        fields = dict(re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', form)) | {"do": "save"}
        for place, driver in enumerate(dict.fromkeys(re.findall(r'name="place_(\d+)"', form)), 1):
            fields |= {f"place_{driver}": str(place), f"status_{driver}": "finished"}
        self.organiser.ask("POST", self.pages["result_form"], urlencode(fields), expect="302")
        cost = self.organiser.cost
        self.organiser.read(self.pages["race_night"])
        saved = json.loads(self.organiser.ask("GET", self.race_in_api))
        if not saved["cars"]:
            raise RuntimeError("The result was not saved.")
        self.organiser.ask("DELETE", f"{self.race_in_api}?version={saved['version']}")
        return cost


def _import_season(league: str, year: int, rounds: int, cars: int) -> None:
    dice, lines = Random(year), ["round,race,driver,team,position"]
    for number in range(1, rounds + 1):
        for place, car in enumerate(dice.sample(range(cars), cars), 1):
            position = place if place <= cars - RETIREMENTS else "DNF"
            lines.append(f"{number},Grand Prix {number},Invented Driver {car + 100},Team {car // 2 + 100},{position}")
    file = Path(settings.PITWALL_HOME, "season.csv")
    file.write_text("\n".join(lines))
    with redirect_stdout(io.StringIO()) as unread:
        call_command("import_results", str(file), league=league, season=str(year), stdout=unread, stderr=unread)


_club = cache(Club)


def members_pages() -> dict[str, Cost]:
    """A save, then each page for the first time since that write, and then each again."""
    costs = {}
    for seasons in (3, 30):
        club = _club(seasons)
        costs[f"save {seasons}"] = club.save()
        costs |= {f"{page} {seasons} first": club.organiser.read(path) for page, path in club.pages.items()}
        costs |= {f"{page} {seasons}": club.organiser.read(path) for page, path in club.pages.items()}
    return costs


def saves_by_field() -> dict[str, Cost]:
    return {f"save {cars} cars": _club(1, cars).save() for cars in (10, 100)}


def visitors_page() -> dict[str, Cost]:
    """The mean of a run of readings, so that it holds its share of garbage collection."""
    visitor, path = Browser(), _club(1, played=ROUNDS).pages["standings"]
    costs = [visitor.read(path) for _ in range(50)]
    return {"standings": (sum(cpu for cpu, _ in costs) / len(costs), costs[-1][1])}


def _at_depth(depth: int, trial: Callable[[], dict[str, Cost]]) -> dict[str, Cost]:
    """Runs a trial further down the stack. CPython frees its stack in blocks, so an unlucky depth doubles a cost."""
    return _at_depth(depth - 1, trial) if depth else trial()


TRIALS = {trial.__name__: trial for trial in (members_pages, saves_by_field, visitors_page)}

if __name__ == "__main__":
    for turn, line in enumerate(sys.stdin):
        print(json.dumps(_at_depth(turn * 37 % 150, TRIALS[line.strip()])), flush=True)
