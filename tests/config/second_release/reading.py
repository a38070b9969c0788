"""Prints what the API gives of each online race, without its words. It runs in any release."""

import json

from django.contrib.auth.models import User
from django.test import Client

from league.management.base import prepare_database
from races.models import LiveRace

prepare_database()
client = Client(SERVER_NAME="localhost")
client.force_login(User.objects.get())


def read(live):
    season = f"/api/v1/leagues/{live.season.league.slug}/seasons/2030/"
    race = client.get(f"{season}live-races/{live.pk}/", {"since": 0}).json()
    [table] = client.get(f"{season}rounds/{race['round']}/tables/").json()["results"]
    return {
        "state": race["state"],
        "step": race["step"],
        "answers": race["turn"] and [option["answer"] for option in race["turn"]["options"]],
        "cars": [[car["car"], car["at"], car["gear"]] for car in race["scene"]["cars"]],
        "events": [[event["step"], event["die"], len(event["commentary"])] for event in race["events"]],
        "result": [[car["driver"], car["classified"], car["points"]] for car in table["cars"]],
    }


print(json.dumps([read(live) for live in LiveRace.objects.order_by("pk")]))
