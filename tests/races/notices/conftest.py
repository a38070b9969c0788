"""A stand-in for Discord and a real mail server, both on loopback."""

import json
import re
import threading
from datetime import timedelta
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from aiosmtpd.controller import Controller
from django.db.models import F
from django.test import Client
from django.utils import timezone

from league.models import Access, Change
from races.models import Delivery, Notice, NoticeSettings
from races.notices import services
from races.notices.sending import send_notices
from tests.support.accounts import browser_of
from tests.support.forms import press
from tests.support.servers import free_port

TOKEN = "t0ken-" * 8
WEBHOOK = f"https://discord.com/api/webhooks/123456789/{TOKEN}"
SITE = "http://club.test"
HANG = "hang"


def later(**elapsed):
    """Moves all that has happened into the past, and lets the worker make its round."""
    gone = timedelta(**elapsed or {"minutes": 1})
    for model, column in (
        (Change, "at"),
        (Notice, "created_at"),
        (Delivery, "due_at"),
        (NoticeSettings, "throttled_until"),
    ):
        model.objects.update(**{column: F(column) - gone})
    send_notices()


def in_days(days):
    return timezone.localdate() + timedelta(days=days)


class StandInDiscord(ThreadingHTTPServer):
    """Answers with each of `script` in turn, a status with its headers or `HANG`, and then accepts."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script, self.requests, self.posts, self.released = [], [], [], threading.Event()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, body))
        answer = self.server.script.pop(0) if self.server.script else (200, {})
        if answer == HANG:
            self.server.released.wait()
            return
        status, headers = answer
        self.server.posts += [body["content"]] * (status == 200)
        self.send_response(status)
        for name, value in {**headers, "Content-Length": "0"}.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def discord(club, settings):
    """Connected to the club, with its greeting posted and forgotten."""
    with StandInDiscord() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        settings.DISCORD_API = f"http://127.0.0.1:{server.server_port}"
        services.set_webhook(club.league, WEBHOOK, site=SITE)
        later()
        assert len(server.posts) == 1
        server.posts.clear()
        server.requests.clear()
        yield server
        server.released.set()
        server.shutdown()


class Mailbox:
    def __init__(self):
        self.mails, self.answers = [], []

    async def handle_DATA(self, server, session, envelope):
        if self.answers:
            return self.answers.pop(0)
        self.mails.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


@pytest.fixture
def mailbox(settings):
    controller = Controller(Mailbox(), hostname="127.0.0.1", port=free_port(), ready_timeout=60)
    controller.start()
    settings.EMAIL_URL, settings.EMAIL_BACKEND = "set", "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", controller.port
    yield controller.handler
    controller.stop()


def states():
    return list(Delivery.objects.exclude(notice__topic="greeting").order_by("pk").values_list("state", flat=True))


def own_link(mail):
    return re.search(r"/mail/\S+/", mail.get_content())[0]


def subscribed(club, mailbox):
    user = club.member(Access.PLAYER)
    press(browser_of(user).get("/leagues/club/-/mail/"), "Send me the notices", {"address": "ann@club.test"})
    later()
    press(Client().get(own_link(mailbox.mails.pop())), "Yes, send them")
    return user
