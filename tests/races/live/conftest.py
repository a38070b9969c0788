"""A club whose Ada and Cy have players with logins, and ways to drive its races through the API."""

from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone
from rest_framework.test import APIClient

from league.models import Access
from league.services import leagues, roster
from races.live.delivery import due_races
from races.live.worker import advance_due_races
from races.models import LiveRace
from races.tracks.services import set_overrides
from rules.championship.terms import Game
from tests.races.simulation.clubs import racing_club

RACES = "/api/v1/leagues/club/seasons/2026/live-races/"
FOUR_CARS = {"Red": ["Ada", "Bo"], "Blue": ["Cy", "Di"]}


def online_club(game=Game.FORMULE_DE, field=FOUR_CARS, **options):
    """Its races are one lap long, from a grid by dice. `club.users` has the logins by name."""
    club = racing_club(game=game, field=field, **options)
    set_overrides(club.season, {"laps" if game is Game.FORMULE_DE else "race.laps": "1"}, actor=None)
    club.set(grid="dice")
    club.users = {"organiser": club.member(Access.ORGANISER)}
    for name in ("Ada", "Cy"):
        user = club.users[name] = club.member(Access.PLAYER, name.lower())
        player = roster.add_player(club.league, f"Player of {name}", actor=None)
        leagues.link_player(club.league, user, player, actor=None)
        roster.update_driver(club[name], player=player, skill="club", actor=None)
    return club


def let_the_worker_work():
    while due_races():
        advance_due_races()


def run_out_the_clock():
    LiveRace.objects.update(due_at=timezone.now() - timedelta(seconds=1))
    let_the_worker_work()


def cheapest(turn):
    safe = [option for option in turn["options"] if option["risk"] == "free"] or turn["options"]
    return safe[-1 if turn["kind"] == "gear" else 0]["answer"]


class OnlineRace:
    """One online race, seen through the API by each of the club's people."""

    def __init__(self, club, opener="organiser", people=("Ada", "Cy"), **body):
        self.club = club
        response = self.client(opener).post(RACES, {"people": [club[name].pk for name in people], **body})
        assert response.status_code == 201, response.data
        self.url = f"{RACES}{response.data['id']}/"
        self.live = LiveRace.objects.get(pk=response.data["id"])
        let_the_worker_work()

    def client(self, name):
        client = APIClient()
        client.force_authenticate(self.club.users[name])
        return client

    def state(self, name="organiser", **query):
        return self.client(name).get(self.url, query).json()

    def whose_turn(self):
        state = self.state()
        return state["turn"] and state["seats"][state["turn"]["car"]]["name"]

    def send(self, name, **instead):
        state = self.state()
        body = {"step": state["step"], "answer": state["turn"] and cheapest(state["turn"])} | instead
        return self.client(name).post(f"{self.url}moves/", body)

    def move(self, name=None):
        assert self.send(name or self.whose_turn()).status_code == 200
        let_the_worker_work()

    def wheel(self, name, wheel, by=None):
        car = self.live.seats.get(name=name).car
        response = self.client(by or name).put(f"{self.url}seats/{car}/", {"wheel": wheel})
        let_the_worker_work()
        return response

    def crash(self, name):
        """Drives the only person's car flat out, on one tire, until the race is over."""
        while turn := self.state()["turn"]:
            answers = [option["answer"] for option in turn["options"]]
            flat_out = max(answers) if turn["kind"] == "gear" else answers[-1]
            sent = self.send(name, answer=[1, 1, 15, 1, 1, 1] if turn["kind"] == "design" else flat_out)
            assert sent.status_code == 200
            let_the_worker_work()

    def to_the_flag(self):
        for seat in self.live.seats.filter(is_person=True):
            self.wheel(seat.name, "bot_to_the_flag", by="organiser")
        self.live.refresh_from_db()


@pytest.fixture(autouse=True)
def _seeded_dice(monkeypatch):
    """So that a test in this process meets the same race each time."""
    monkeypatch.setattr("races.live.playing._DICE", Random(3))
    monkeypatch.setattr("races.simulation.weekends.SystemRandom", lambda: Random(3))
    monkeypatch.setattr("races.live.opening.secrets.randbelow", lambda _: 3)
    monkeypatch.setattr("races.live.kept_races._kept", {})  # a rolled-back test gives its ids again


@pytest.fixture
def no_broker(monkeypatch):
    monkeypatch.setattr("celery.Celery.send_task", lambda *args, **kwargs: None)


@pytest.fixture
def club(db):
    return online_club()


@pytest.fixture
def table(club):
    return OnlineRace(club, round=1)
