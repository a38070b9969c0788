"""Posting to a Discord webhook, as developers' documentation at discord.com has it."""

import re
from collections.abc import Sequence
from http import HTTPStatus

import httpx
from django.conf import settings

from league.wording import PlainWording
from races.models import Delivery
from races.notices.outcomes import SENT, Outcome
from rules.errors import MalformedError
from rules.messages import Message

MAX_CONTENT = 2000
TIMEOUT_SECONDS = 10.0
_USUAL_PAUSE = 60.0
_LONGEST_PAUSE = 24 * 60 * 60.0
_WEBHOOK = re.compile(
    r"https://(?:(?:canary|ptb)\.)?discord(?:app)?\.com/api/(?:v\d{1,2}/)?webhooks/(\d{5,25}/[\w-]{20,200})/?", re.ASCII
)
_MARKUP = re.compile(r"[\\*_~`|<>#@:\[\]]|^[-+]", re.MULTILINE)
State = Delivery.State


def read_webhook(address: str) -> str:
    """A webhook's id and token. Nothing else of the address is kept, so nothing can be sent anywhere but to Discord."""
    if not (found := _WEBHOOK.fullmatch(address.strip())):
        raise MalformedError(
            Message(
                "notices.not_a_webhook",
                "That is not a Discord webhook. Its address starts with https://discord.com/api/webhooks/.",
            ),
            "webhook",
        )
    return found[1]


class _Markdown(PlainWording):
    def __init__(self, url: str) -> None:
        self._url = url

    def users_text(self, text: str) -> str:
        return text if text == self._url else _MARKUP.sub(r"\\\g<0>", text)


def content(headline: Message, lines: Sequence[Message], url: str) -> str:
    wording = _Markdown(url)
    text = "\n".join([f"**{wording.say(headline)}**", *map(wording.say, lines)]).removesuffix(url).rstrip()
    # Discord counts UTF-16 units, of which an emoji has two.
    room = (MAX_CONTENT - len(url) - 2) * 2
    kept = text.encode("utf-16-le")[:room].decode("utf-16-le", errors="ignore")
    return f"{kept}{'…' * (kept != text)}\n{url}".rstrip()


def post(webhook: str, text: str) -> Outcome:
    """No outcome repeats the library's own error, which may hold the address."""
    try:
        answer = httpx.post(
            f"{settings.DISCORD_API}/webhooks/{webhook}",
            params={"wait": "true"},  # or a message that is not saved would get no error
            json={"content": text, "allowed_mentions": {"parse": []}},
            headers={"User-Agent": "DiscordBot (Pitwall, 1)"},
            timeout=TIMEOUT_SECONDS,
        )
    except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError):
        return Outcome(State.WAITING, Message("notices.discord_unreachable", "Discord could not be reached."))
    except httpx.HTTPError:
        return Outcome(
            State.UNSURE,
            Message("notices.discord_silent", "Discord did not answer, so the post may or may not be there."),
        )
    return _outcome(answer)


def _outcome(answer: httpx.Response) -> Outcome:
    status = answer.status_code
    if answer.is_success:
        is_spent = answer.headers.get("X-RateLimit-Remaining") == "0"
        return SENT._replace(pause=_seconds(answer, "X-RateLimit-Reset-After") if is_spent else 0)
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        return Outcome(
            State.WAITING,
            Message("notices.discord_throttled", "Discord asked Pitwall to wait."),
            _seconds(answer, "Retry-After"),
        )
    if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND):
        return Outcome(
            State.FAILED,
            Message("notices.webhook_gone", "Discord no longer accepts this webhook. Make a new one."),
            is_dead=True,
        )
    refused = Message("notices.discord_refused", "Discord answered with error {status}.", status=status)
    if status in (HTTPStatus.BAD_GATEWAY, HTTPStatus.SERVICE_UNAVAILABLE):
        return Outcome(State.WAITING, refused)
    return Outcome(State.UNSURE if answer.is_server_error else State.FAILED, refused)


def _seconds(answer: httpx.Response, header: str) -> float:
    value = answer.headers.get(header, "")
    return min(float(value), _LONGEST_PAUSE) if re.fullmatch(r"\d+(\.\d+)?", value) else _USUAL_PAUSE
