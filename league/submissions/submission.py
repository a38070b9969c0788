"""What tells one submission from another, and the encryption of its answer."""

import base64
import hashlib
import json
import zlib
from dataclasses import dataclass, field
from functools import partial
from typing import Self

from cryptography.fernet import Fernet
from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.crypto import salted_hmac

_TOKEN_FIELD = "csrfmiddlewaretoken"


@dataclass(frozen=True)
class Submission:
    """One page's form, sent with the same fields and files.

    Django masks the CSRF token afresh for each page that it draws, so the token says which page that was. It is
    never stored, and the key to the answer follows from it: only the browser that asked can read the answer again.
    """

    digest: str
    browser: str
    _cookies: list[str] = field(repr=False)
    _cipher: Fernet = field(repr=False)

    @classmethod
    def of(cls, request: HttpRequest) -> Self | None:
        """None for a request that no page's form sent."""
        cookies = [request.COOKIES.get(name, "") for name in _identifying_cookies()]
        if request.method != "POST" or not cookies[0] or not request.POST.get(_TOKEN_FIELD):
            return None
        sent = json.dumps([request.get_full_path(), sorted(request.POST.lists()), _file_digests(request)])
        cipher = Fernet(base64.urlsafe_b64encode(_derive("key", sent)))
        return cls(_derive("digest", sent).hex(), _derive("browser", cookies[0]).hex(), cookies, cipher)

    def seal(self, response: HttpResponse) -> bytes:
        names = _identifying_cookies()
        later = [
            response.cookies[n].value if n in response.cookies else c for n, c in zip(names, self._cookies, strict=True)
        ]
        answer = {
            "for": [self._cookies, later],
            "status": response.status_code,
            "headers": dict(response.headers),
            "cookies": [cookie.OutputString() for cookie in response.cookies.values()],
        }
        return self._cipher.encrypt(zlib.compress(json.dumps(answer).encode() + b"\n" + response.content))

    def unseal(self, sealed: bytes) -> HttpResponse | None:
        """None unless this browser has the cookies that the first one had, before or after its answer.

        Otherwise a stranger's page could sign a visitor in as the stranger, and a reload after signing out could
        show a secret.
        """
        head, _, content = zlib.decompress(self._cipher.decrypt(sealed)).partition(b"\n")
        answer = json.loads(head)
        if self._cookies not in answer["for"]:
            return None
        headers = answer["headers"]
        kind = partial(HttpResponseRedirect, headers["Location"]) if "Location" in headers else HttpResponse
        response = kind(content=content, status=answer["status"], headers=headers)
        for cookie in answer["cookies"]:
            response.cookies.load(cookie)
        return response


def _identifying_cookies() -> tuple[str, str]:
    return settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME


def _derive(purpose: str, text: str) -> bytes:
    return salted_hmac(f"league.submissions.{purpose}", text, algorithm="sha256").digest()


def _file_digests(request: HttpRequest) -> list[tuple[str, str | None, str]]:
    digests = []
    for name, uploads in sorted(request.FILES.lists()):
        for upload in uploads:
            content = hashlib.sha256()
            for chunk in upload.chunks():
                content.update(chunk)
            upload.seek(0)
            digests.append((name, upload.name, content.hexdigest()))
    return digests
