"""Prints the tables as the API gives them, and again after each undo back to the start. It runs in any release."""

import json

from django.contrib.auth.models import User
from django.test import Client

from league.management.base import prepare_database
from league.models import Change

LEAGUE = "/api/v1/leagues/club/"
SEASON = f"{LEAGUE}seasons/2030/"
prepare_database()
client = Client(SERVER_NAME="localhost")
client.force_login(User.objects.get())


def listed(route):
    return client.get(f"{SEASON}{route}/").json()["results"]


def picked(lines, keys):
    return [" ".join(str(line[key]) for key in keys.split()) for line in lines]


def race(table):
    return {
        "ending": picked([table], "source stopped restarts") if table["source"] else [],
        "cars": picked(table["cars"], "driver team grid classified points laps cause"),
        "spends": picked(table["spends"], "driver kind number"),
        "accidents": picked(table["accidents"], "driver first_roll harm first_lap"),
    }


def tables():
    return {
        "drivers": picked(listed("standings/drivers"), "position driver points"),
        "teams": picked(listed("standings/teams"), "position team points"),
        "balances": picked(listed("balances"), "name unused"),
        "rounds": [list(map(race, listed(f"rounds/{number}/tables"))) for number in range(1, 6)],
    }


changes = list(Change.objects.all())
for entry in changes:
    assert client.get(f"/leagues/club/-/history/{entry.revision}/").status_code == 200, entry
seen = [tables()]
for entry in changes:
    if str(entry) == "Added round 5":
        break
    if entry.undoes_id is None:
        assert client.post(f"{LEAGUE}history/{entry.pk}/undo/").status_code < 300, entry
        seen.append(tables())
print(json.dumps(seen))
