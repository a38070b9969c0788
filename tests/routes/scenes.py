"""How to reach the forms of each route that takes a post, and what to type so that each is accepted.

A route needs a row here only if its own page does not show all its forms as the world stands, or if a form is
refused with any value in its required fields. Every form that posts to the route is then found by itself.
"""

from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection

from league.services import accidents, dice, entries, grids, leaving, results, seasons
from rules.championship.facts import Opening
from rules.championship.terms import Session
from tests.routes.table import Who
from tests.routes.world import WEBHOOK
from tests.support.accounts import PASSWORD, browser_of, new_account, new_password
from tests.support.forms import press
from tests.support.jobs import run_queued_jobs
from tests.support.pictures import picture_file

SHEET = "round,driver,position\n2,Ada,1\n2,Cy,2"

# By a field's name, in which * stands for anything and {name} for one of the world's values. A list is shared out
# among the fields that match, and a function is called with the world.
TYPED = {
    "login": {"username": "login-of-owner", "password": PASSWORD},
    "welcome": new_account("zed"),
    "join": new_account("zed"),
    "join-club": {"name": "Zed"},
    "reset-password": new_password("another apex"),
    "change-password": {"old_password": PASSWORD, **new_password("another apex")},
    "load-league": {"slug": "copy", "file": lambda world: _download(world, "download-league", Who.OWNER)},
    "backups": {"file": lambda world: _download(world, "download-backup", Who.INSTALLATION_OWNER)},
    "restore-backup": {"password": PASSWORD},
    "hand-over": {"successor": "login-of-owner", "password": PASSWORD},
    "edit-logo": {"file": lambda world: SimpleUploadedFile("logo.png", picture_file())},
    "notices": {"webhook": f"{WEBHOOK}2"},
    "my-mail": {"address": "zed@club.test"},
    "paste-field": {"text": "Zed, Green"},
    "edit-driver": {"into": lambda world: world.values["spare_driver"]},
    "edit-team": {"into": lambda world: world.values["spare_team"]},
    "question-result": {"text": "Did Ada finish?"},
    "decide-question": {"decision": "The result stands."},
    "driver-leaves": {"after_round": 2, "replacement": "Zed"},
    "table-rules": {"text": "A die on the floor is rolled again."},
    "house-rules": {"points": "9, 6, 4"},
    "line-up": {"stand_in-name": "Zed", "guest-name": "Yan"},
    "adjustments": {"points": 2, "driver": lambda world: world.values["driver"]},
    "race-pits": {"roll_*": [3, 2, 1]},
    "race-grid": {"roll_*": [3, 2, 1], "slot_*": [1, 2, 3]},
    "race-result": {"place_*": [1, 2, 3]},
    "race-restart": {"place_{Bo}": 1, "place_{Cy}": 2},
    "race-accident": {"first_roll": 15},
    "race-corrections": {"places": 1},
    "import-season": {"text": SHEET},
    "import-results": {"file": lambda world: SimpleUploadedFile("season.csv", SHEET.encode())},
}

SENT_AS = {"join": Who.VISITOR, "welcome": Who.VISITOR, "login": Who.VISITOR, "leave-league": Who.PLAYER}
SENT_AS |= dict.fromkeys(("join-club", "await-approval", "sign-in-device"), Who.VISITOR)
SENT_BY_A_SCRIPT = {"race-draft"}  # which posts the forms of the scene's page to this route instead


def page(route, *preparations, **instead):
    """A scene: a route's page, once each preparation has been called with the world."""

    def scene(world, browser):
        for prepare in preparations:
            prepare(world)
        return browser.get(world.url(route, **instead), follow=True)

    return scene


def after(earlier, button, typed=None):
    """A scene: the page that a button of an earlier scene leads to, once its jobs have run."""

    def scene(world, browser):
        answer = press(earlier(world, browser), button, typed)
        run_queued_jobs()
        return browser.get(answer.request["PATH_INFO"]) if answer.redirect_chain else answer

    return scene


def _download(world, route, who):
    return SimpleUploadedFile("download.zip", browser_of(world.users[who]).get(world.url(route)).getvalue())


def _second_season(world):
    seasons.create_season(world.club.league, "2025", actor=None)


def _nothing_raced(world):
    results.clear_result(world.club.race(1), actor=None)
    dice.clear_pit_rolls(world.club.race(1), actor=None)


def _nothing_deferred(world):
    """PostgreSQL empties no table while the test's own transaction has checks outstanding."""
    connection.check_constraints()


def _no_owner(world):
    User.objects.update(is_superuser=False)


def _points_to_spend(world):
    for name, earned in (("Ada", 70), ("Red", 6)):
        entries.set_opening(world.club.season, world.club[name], Opening(last_year=earned), actor=None)


def _under_way(world):
    grids.set_grid(
        world.club.race(2), {world.club[name]: slot for slot, name in enumerate(("Ada", "Bo", "Cy"), 1)}, actor=None
    )


def _crash(world):
    accidents.record_accident(world.club.race(2), world.club["Ada"], Session.RACE, (1, 9), actor=None, first_lap=True)


def _career_over(world):
    accidents.record_accident(world.club.race(2), world.club["Ada"], Session.RACE, (1, 1), actor=None)


def _has_left(world):
    leaving.leave(world.club["Ada"].entries.get(), 2, actor=None)


def _penalty(world):
    results.penalise(world.club.race(1), world.club["Ada"], places=1, reason="Jumped the start", actor=None)


def _jobs_done(world):
    run_queued_jobs()


def _too_many(world):
    world.club.set(table_size=2)


def _own_track(world, browser):
    return browser.get(world.url("track", slug=world.values["own_track"]))


_TEAM_POINTS, _DRIVER_POINTS = page("race-team-points", _points_to_spend), page("race-driver-points", _points_to_spend)

SCENES = {
    "logout": [page("account")],
    "leave-league": [page("account")],
    "devices": [page("account")],
    "await-approval": [after(page("join-club"), "Ask to join", TYPED["join-club"])],
    "join-request": [page("club-link")],
    "answer": [page("round", number=2)],
    "my-race": [page("my-race", _points_to_spend, _under_way)],
    "overflow": [page("round", _too_many, number=2)],
    "welcome": [page("welcome", _no_owner)],
    "person": [page("people")],
    "vote": [page("votes")],
    "show-of-hands": [page("votes")],
    "new-driver": [page("new-driver", _career_over)],
    "drive": [page("live-races")],
    "record-live-race": [page("live-race")],
    "live-successor": [page("live-race", _career_over)],
    "send-notice-again": [page("notices")],
    "job-cancel": [page("job")],
    "backups": [page("backups"), page("installation")],
    "order-seasons": [page("order-seasons", _second_season)],
    "restore-backup": [page("restore-backup", _nothing_deferred)],
    "undo": [page("history")],
    "paste-field": [page("field"), after(page("field"), "Check the list", TYPED["paste-field"])],
    "house-rules": [page("house-rules"), after(page("house-rules"), "Preview", TYPED["house-rules"])],
    "race-pits": [page("race-pits", number=1), page("race-pits", _nothing_raced, number=1)],
    "race-team-points": [_TEAM_POINTS, after(_TEAM_POINTS, "Give a Team Point")],
    "race-driver-points": [_DRIVER_POINTS, after(_DRIVER_POINTS, "Spend a Driver Point")],
    "driver-leaves": [page("driver-leaves"), page("driver-leaves", _has_left)],
    "race-draft": [page("race-result")],
    "race-restart": [page("race-restart", _crash)],
    "race-accident": [page("race-accident"), page("race-accident", _career_over)],
    "race-corrections": [page("race-corrections", _penalty)],
    "remove-track": [_own_track],
    "import": [page("import", _jobs_done)],
    "import-undo": [after(page("import", _jobs_done), "Import")],
    "withdraw-invitation": [page("members")],
}
