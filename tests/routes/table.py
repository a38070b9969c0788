"""Every route outside the API, and the least that someone must be to use it. A new route needs a row here."""

from enum import IntEnum
from typing import NamedTuple


class Who(IntEnum):
    """Within a league, each may do all that those before may. The installation's owner stands apart."""

    VISITOR = 0
    OUTSIDER = 1  # signed in, and the owner of another league
    PLAYER = 2
    ORGANISER = 3
    OWNER = 4
    INSTALLATION_OWNER = 5


VISITOR, SIGNED_IN, PLAYER, ORGANISER, OWNER, INSTALLATION_OWNER = Who
READ, WRITE, BOTH = ("GET",), ("POST",), ("GET", "POST")


class Route(NamedTuple):
    least: Who
    methods: tuple[str, ...]
    arguments: dict[str, str]  # a route's argument, and which of the world's values it takes
    data: dict[str, str]  # likewise, for what a post must hold


def route(least, methods, data=None, **arguments):
    return Route(least, methods, arguments, data or {})


ROUTES = {
    # The site
    "home": route(VISITOR, READ),
    "healthz": route(VISITOR, READ),
    "login": route(VISITOR, BOTH),
    "logout": route(VISITOR, WRITE),
    "language": route(VISITOR, BOTH),
    "welcome": route(VISITOR, BOTH, secret="first_owner_secret"),
    "join": route(VISITOR, BOTH, secret="invitation_secret"),
    "reset-password": route(VISITOR, BOTH, secret="reset_secret"),
    "join-club": route(VISITOR, BOTH, secret="club_secret"),
    "await-approval": route(VISITOR, BOTH, slug="league"),
    "sign-in-device": route(VISITOR, BOTH, secret="device_secret"),
    "devices": route(SIGNED_IN, WRITE),
    "account": route(SIGNED_IN, READ),
    "change-password": route(SIGNED_IN, BOTH),
    "new-league": route(INSTALLATION_OWNER, BOTH),
    "people": route(INSTALLATION_OWNER, BOTH),
    "person": route(INSTALLATION_OWNER, WRITE, pk="user"),
    "load-league": route(INSTALLATION_OWNER, BOTH),
    "installation": route(INSTALLATION_OWNER, READ),
    "backups": route(INSTALLATION_OWNER, BOTH),
    "download-backup": route(INSTALLATION_OWNER, READ, name="backup"),
    "restore-backup": route(INSTALLATION_OWNER, BOTH, name="backup"),
    "hand-over": route(INSTALLATION_OWNER, BOTH),
    "admin:index": route(INSTALLATION_OWNER, READ),
    # Reading a league
    "league": route(VISITOR, READ),
    "club": route(VISITOR, READ),
    "current-standings": route(VISITOR, READ),
    "current-calendar": route(VISITOR, READ),
    "logo": route(VISITOR, READ),
    "colours": route(VISITOR, READ),
    "drivers": route(VISITOR, READ),
    "driver": route(VISITOR, READ, pk="driver"),
    "teams": route(VISITOR, READ),
    "team": route(VISITOR, READ, pk="team"),
    "players": route(VISITOR, READ),
    "player": route(VISITOR, READ, pk="player"),
    "records": route(VISITOR, READ),
    "history": route(VISITOR, READ),
    "change": route(VISITOR, READ),
    # Reading a season
    "standings": route(VISITOR, READ),
    "standings-picture": route(VISITOR, READ),
    "teams-picture": route(VISITOR, READ),
    "champion": route(VISITOR, READ),
    "champion-picture": route(VISITOR, READ),
    "charts": route(VISITOR, READ),
    "television": route(VISITOR, READ),
    "calendar": route(VISITOR, READ),
    "calendar-feed": route(VISITOR, READ),
    "rules": route(VISITOR, READ),
    "votes": route(VISITOR, READ),
    "next-sheet": route(VISITOR, READ),
    "sheet": route(VISITOR, READ, before="number"),
    "round": route(VISITOR, READ, number="played"),
    "title-race": route(VISITOR, READ),
    "title-summary": route(VISITOR, READ),
    "what-if": route(VISITOR, READ),
    "tracks": route(VISITOR, READ),
    "track": route(VISITOR, READ, slug="track"),
    "replay": route(VISITOR, READ, number="played"),
    "saved-race": route(VISITOR, READ, number="played"),
    "exhibition": route(VISITOR, READ, pk="exhibition"),
    "saved-exhibition": route(VISITOR, READ, pk="exhibition"),
    "round-picture": route(VISITOR, READ, number="played"),
    "mail-link": route(VISITOR, BOTH, secret="mail_secret"),
    "live-races": route(VISITOR, READ),
    "live-television": route(VISITOR, READ),
    "live-race": route(VISITOR, READ, pk="live_race"),
    "live-replay": route(VISITOR, READ, pk="live_race"),
    "saved-live-race": route(VISITOR, READ, pk="live_race"),
    "downloads": route(VISITOR, READ),
    "export": route(VISITOR, READ),
    "table-csv": route(VISITOR, READ),
    # Taking part
    "vote": route(PLAYER, WRITE),
    "next-race-night": route(PLAYER, READ),
    "my-race": route(PLAYER, BOTH, data={"driver": "driver"}),
    "answer": route(PLAYER, WRITE, data={"driver": "driver"}),
    "new-driver": route(PLAYER, BOTH, pk="driver"),
    "question-result": route(PLAYER, BOTH, number="played"),
    "my-mail": route(PLAYER, BOTH),
    "drive": route(PLAYER, WRITE),
    "practice": route(PLAYER, BOTH),
    "live-successor": route(PLAYER, WRITE, pk="live_race"),
    "rule-lab": route(PLAYER, BOTH),
    "api-tokens": route(PLAYER, BOTH),
    "leave-league": route(PLAYER, WRITE),
    "jobs": route(PLAYER, READ),
    "job": route(PLAYER, READ, pk="job"),
    "job-progress": route(PLAYER, READ, pk="job"),
    "job-cancel": route(PLAYER, WRITE, pk="job"),
    # Setting up
    "manage": route(ORGANISER, READ),
    "manage-season": route(ORGANISER, READ),
    "edit-logo": route(ORGANISER, BOTH),
    "order-seasons": route(ORGANISER, BOTH),
    "new-season": route(ORGANISER, BOTH),
    "names": route(ORGANISER, BOTH),
    "edit-driver": route(ORGANISER, BOTH, pk="driver"),
    "edit-team": route(ORGANISER, BOTH, pk="team"),
    "edit-player": route(ORGANISER, BOTH, pk="player"),
    "undo": route(ORGANISER, WRITE),
    "set-up": route(ORGANISER, BOTH),
    "field": route(ORGANISER, BOTH),
    "paste-field": route(ORGANISER, BOTH),
    "edit-entry": route(ORGANISER, BOTH),
    "driver-leaves": route(ORGANISER, BOTH),
    "table-rules": route(ORGANISER, BOTH),
    "decide-question": route(ORGANISER, BOTH, number="played", pk="question"),
    "openings": route(ORGANISER, BOTH),
    "plan-calendar": route(ORGANISER, BOTH),
    "plan-round": route(ORGANISER, BOTH),
    "house-rules": route(ORGANISER, BOTH),
    "show-of-hands": route(ORGANISER, WRITE),
    # Race night
    "race-night": route(ORGANISER, READ),
    "line-up": route(ORGANISER, BOTH),
    "overflow": route(ORGANISER, WRITE),
    "seating": route(ORGANISER, BOTH),
    "adjustments": route(ORGANISER, BOTH, number="played"),
    "race-pits": route(ORGANISER, BOTH),
    "race-team-points": route(ORGANISER, BOTH),
    "race-grid": route(ORGANISER, BOTH),
    "race-driver-points": route(ORGANISER, BOTH),
    "race-result": route(ORGANISER, BOTH),
    "race-draft": route(ORGANISER, WRITE),
    "race-restart": route(ORGANISER, BOTH),
    "race-accident": route(ORGANISER, BOTH, pk="driver"),
    "race-corrections": route(ORGANISER, BOTH, number="played"),
    # Simulations and imports
    "publish": route(ORGANISER, BOTH),
    "published-site": route(ORGANISER, READ, pk="job"),
    "simulate": route(ORGANISER, BOTH),
    "round-report": route(ORGANISER, BOTH, number="played"),
    "notices": route(ORGANISER, BOTH),
    "send-notice-again": route(ORGANISER, WRITE, pk="delivery"),
    "open-online": route(ORGANISER, BOTH),
    "record-live-race": route(ORGANISER, WRITE, pk="live_race"),
    "figures": route(ORGANISER, BOTH),
    "new-track": route(ORGANISER, BOTH),
    "edit-track": route(ORGANISER, BOTH, pk="circuit"),
    "remove-track": route(ORGANISER, WRITE, pk="circuit"),
    "import-season": route(ORGANISER, BOTH),
    "import-results": route(ORGANISER, BOTH),
    "import": route(ORGANISER, BOTH, pk="job"),
    "import-undo": route(ORGANISER, WRITE, pk="job"),
    # Members
    "members": route(ORGANISER, BOTH),
    "club-link": route(ORGANISER, BOTH),
    "join-request": route(ORGANISER, WRITE, pk="join_request"),
    "withdraw-invitation": route(ORGANISER, WRITE, pk="invitation"),
    "member": route(OWNER, BOTH, pk="membership"),
    "league-settings": route(OWNER, BOTH),
    "download-league": route(OWNER, READ),
}
