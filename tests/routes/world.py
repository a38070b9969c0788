"""A league with one of everything, someone in each role, and a private neighbour."""

import re
from contextlib import contextmanager
from functools import cache
from http.cookies import SimpleCookie

from django.contrib.auth.models import User
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, get_resolver, reverse
from django.utils import timezone

from config.backups.automatic import back_up_now
from league import models
from league.models import Access
from league.services import accounts, adjustments, dice, joining, leagues, questions, roster, tokens
from races.imports.request import ImportRequest
from races.imports.services import start_import
from races.models import (
    Delivery,
    Exhibition,
    Job,
    JobState,
    LiveRace,
    LiveState,
    MailSubscription,
    Notice,
    SimulatedRace,
)
from races.notices.mail import link_for
from races.notices.services import set_webhook
from races.tracks.selectors import bundled_tracks
from races.tracks.services import add_track
from rules.championship.terms import Game
from rules.engine.sample import sample_field, seeded_race
from rules.engine.saved import dumps, save
from rules.engine.weekend import Setup
from rules.games import engine_for
from tests.routes.table import ROUTES, Who
from tests.support.accounts import PASSWORD, browser_of
from tests.support.club import Club

FOREIGN = 987654  # the id of each of the neighbour's rows
SECRET = "Hushed"  # in each of the neighbour's names
WEBHOOK = f"https://discord.com/api/webhooks/123456/{'x' * 30}"
LOGIN = "login-of-"  # starts each username


def _patterns(patterns, prefix="", namespace=""):
    for each in patterns:
        if isinstance(each, URLResolver):
            inner = f"{each.namespace}:" if each.namespace else namespace
            yield from _patterns(each.url_patterns, f"{prefix}{each.pattern}", inner)
        else:
            yield f"{namespace}{each.name}", f"{prefix}{each.pattern}".lstrip("^")


@cache
def page_routes():
    """Name and pattern. The API has a table of its own, and the admin guards all its pages as it does its index."""
    found = _patterns(get_resolver().url_patterns)
    return [(name, path) for name, path in found if not path.startswith(("api/", "admin/")) or name == "admin:index"]


def arguments_of(name):
    """Each of a route's arguments, and which of the world's values it takes."""
    names = re.findall(r"<(?:\w+:)?(\w+)>", dict(page_routes()).get(name, ""))
    return {each: ROUTES[name].arguments.get(each, each) for each in names}


class World:
    def __init__(self):
        self.club = club = Club(field={"Red": ["Ada", "Bo"], "Blue": ["Cy"]}, rounds=2)
        club.set(table_size=6)
        first_owner = accounts.first_owner_link()
        self.users = {who: User.objects.create(username=f"{LOGIN}{who.name.lower()}") for who in Who if who}
        self.root, owner = self.users[Who.INSTALLATION_OWNER], self.users[Who.OWNER]
        self.root.is_superuser = self.root.is_staff = True
        self.root.save()
        for user in (self.root, owner):
            accounts.set_password(user, PASSWORD)
        for who in (Who.PLAYER, Who.ORGANISER, Who.OWNER):
            leagues.set_role(club.league, self.users[who], Access[who.name], actor=owner)
        self.player = roster.add_player(club.league, "Ann", actor=owner)
        roster.update_driver(club["Ada"], player=self.player, skill="club", actor=owner)
        roster.add_alias(club["Ada"], "ada77", actor=owner)
        tokens.issue_token(club.league, owner, "A sheet")
        dice.roll_pits(club.race(1), actor=owner)
        race = club.run(1, "Ada Cy", "Bo", actor=owner, source=models.Race.Source.SIMULATED)
        recording = _recording([[club[name].pk, club["Red"].pk] for name in ("Ada", "Bo")])
        SimulatedRace.objects.create(race=race, **recording)
        live = LiveRace.objects.create(season=club.season, race=club.race(2), state=LiveState.FINISHED, **recording)
        for car, name in enumerate(("Ada", "Bo")):
            live.seats.create(car=car, driver=club[name], name=name, is_person=True)
        set_webhook(club.league, WEBHOOK, site="http://testserver")
        Delivery.objects.update(state=Delivery.State.FAILED)
        mail = MailSubscription.objects.create(membership=owner.memberships.get(), address="owner@club.test")
        track = bundled_tracks(club.season)[0]
        questions.ask(club.round(1), "Was Cy not ahead?", actor=owner)
        adjustments.adjust(club.season, -1, "Late", driver=club["Ada"], actor=owner)
        self.job = start_import(
            club.league,
            ImportRequest(club.league.slug, "2026", dry_run=True),
            b"round,driver,position\n2,Ada,1",
            user=owner,
        )
        roster.add_player(club.league, "Anne", actor=owner)
        spare_driver, spare_team = (
            add(club.league, "Spare", actor=owner) for add in (roster.add_driver, roster.add_team)
        )
        circuit = add_track(club.season, "Home", track.text, actor=owner)
        invitation = accounts.invite(club.league, Access.PLAYER, actor=owner)
        self.values = {
            "league": "club",
            "season": "2026",
            "played": 1,
            "number": 2,
            "table": 1,
            "session": "race",
            "rule": "high_wing",
            "extension": "csv",
            "name": "drivers",
            "driver": club["Ada"].pk,
            **{name: club[name].pk for name in ("Bo", "Cy")},
            "team": club["Red"].pk,
            "player": self.player.pk,
            "revision": club.last_change.revision,
            "track": track.slug,
            "circuit": circuit.pk,
            "own_track": f"own-{circuit.pk}",
            "spare_driver": spare_driver.pk,
            "spare_team": spare_team.pk,
            "exhibition": Exhibition.objects.create(season=club.season, **recording).pk,
            "live_race": live.pk,
            "car": 0,
            "question": club.round(1).questions.get().pk,
            "delivery": Delivery.objects.get().pk,
            "mail_secret": link_for(mail).split("/")[2],
            "job": self.job.pk,
            "user": owner.pk,
            "backup": back_up_now().name,
            "membership": self.users[Who.PLAYER].memberships.get().pk,
            "invitation": club.league.invitations.get().pk,
            "join_request": joining.ask_to_join(club.league, "Zoe", browser="her phone", user=None).pk,
            "club_secret": joining.open_club_link(club.league).secret,
            "device_secret": accounts.device_link(self.users[Who.PLAYER]).split("/")[2],
            "first_owner_secret": first_owner.split("/")[2],
            "invitation_secret": invitation.split("/")[2],
            "reset_secret": accounts.reset_link(owner, actor=None).split("/")[2],
        }
        _neighbour(self.users[Who.OUTSIDER])
        self._cookies = {who: browser_of(user).cookies.output(attrs=[], header="") for who, user in self.users.items()}
        self._client = Client()

    def url(self, name, **instead):
        return reverse(name, kwargs={each: self.values[key] for each, key in arguments_of(name).items()} | instead)

    @contextmanager
    def browser(self, who):
        """Whoever it is plays Ada and started the job, so that only their role can keep them out. Nothing lasts."""
        with transaction.atomic():
            models.Player.objects.filter(pk=self.player.pk).update(user=self.users.get(who))
            Job.objects.filter(pk=self.job.pk).update(user=self.users.get(who))
            self._client.cookies = SimpleCookie(self._cookies.get(who, ""))
            yield self._client
            transaction.set_rollback(True)


@contextmanager
def writes():
    """The statements that change something, once the block has ended."""
    found = []
    with CaptureQueriesContext(connection) as queries:
        yield found
    found += [query["sql"] for query in queries if query["sql"].startswith(("INSERT", "UPDATE", "DELETE"))]


def _recording(cars):
    """Of the game that is quickest to play."""
    engine = engine_for(Game.COCKPIT_F3)
    name, track = next(iter(engine.tracks().items()))
    race = seeded_race(engine, Setup(game=Game.COCKPIT_F3, track=track, entrants=sample_field(len(cars))), 1)
    return {"track": name, "seed": 1, "saved": dumps(save(race)), "cars": cars}


def _neighbour(owner):
    def row(model, **values):
        return model.objects.create(pk=FOREIGN, **values)

    league = row(models.League, slug="neighbour", name=f"{SECRET} League", is_public=False)
    named = {"league": league, "name": SECRET, "key": SECRET.lower()}
    season = row(models.Season, league=league, slug="2026", name=SECRET)
    team = row(models.Team, **named, colour="#000000")
    driver = row(models.Driver, **named, player=row(models.Player, **named))
    row(models.Membership, league=league, user=owner, role=Access.OWNER)
    row(models.Entry, season=season, driver=driver, team=team)
    row(models.Race, round=row(models.Round, season=season, number=1, name=SECRET))
    row(models.Question, round_id=FOREIGN, text=SECRET)
    row(models.Alias, **named, driver=driver)
    row(models.Circuit, **named, game=season.game)
    row(models.Adjustment, season=season, driver=driver, points=1, reason=SECRET)
    row(models.Change, league=league, revision=FOREIGN, summary=SECRET)
    row(models.ApiToken, league=league, user=owner, name=SECRET, digest=SECRET)
    row(models.Link, league=league, issuer=owner, purpose="invitation", digest=SECRET, expires_at=timezone.now())
    row(models.JoinRequest, league=league, name=SECRET, browser=SECRET)
    row(Exhibition, season=season, track=SECRET, seed=1, cars=[])
    row(LiveRace, season=season, track=SECRET, seed=1, cars=[])
    row(Delivery, notice=row(Notice, league=league, headline=SECRET), state=Delivery.State.FAILED)
    row(Job, league=league, kind="import", user=owner, note=SECRET, state=JobState.DONE)
