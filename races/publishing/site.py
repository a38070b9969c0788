"""Building a league's static site, by following every link from its first page."""

import hashlib
import posixpath
import re
import shutil
from collections import deque
from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl, quote, unquote, urlencode, urljoin, urlsplit

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.http import HttpResponseBase
from django.utils import timezone, translation
from django.utils.http import parse_header_parameters
from django.utils.translation import gettext
from icalendar import Calendar

from league.errors import ConflictError
from league.local_formats import local_date
from league.models import League
from races.jobs.running import run_now
from races.publishing.pages import Target, as_static
from races.publishing.visitor import HOST, Visitor
from races.title import services as forecasts
from races.title.selectors import ForecastState, current_chances
from rules.errors import IllegalError
from rules.messages import Message

MAX_FILES = 50_000
_ATTEMPTS = 3
_STATIC = "-/static/"  # no season can be called "-"
_VERSION = "v"  # a parameter that only tells caches apart

OnProgress = Callable[[int, int], None]


class PrivateLeagueError(IllegalError):
    def __init__(self, league: League) -> None:
        said = Message(
            "publish.private",
            "{league} is private, and anyone who finds a published site can read it.",
            league=league.name,
        )
        super().__init__(said)


def build_site(league: League, folder: Path, *, even_if_private: bool, on_progress: OnProgress) -> list[str]:
    """Makes `folder`, and returns the files in it. Every page shows the league at one moment, in its language."""
    for _ in range(_ATTEMPTS):
        league.refresh_from_db()
        if not (league.is_public or even_if_private):
            raise PrivateLeagueError(league)
        _bring_forecasts_up_to_date(league, on_progress)
        shutil.rmtree(folder, ignore_errors=True)
        with translation.override(league.language):
            _Crawl(league, folder).run(on_progress)
        if League.objects.filter(pk=league.pk, stamp=league.stamp).exists():
            return sorted(each.relative_to(folder).as_posix() for each in folder.rglob("*") if each.is_file())
    raise ConflictError(
        Message("publish.kept_changing", "The league kept changing while it was published. Try again when it is quiet.")
    )


def _bring_forecasts_up_to_date(league: League, on_progress: OnProgress) -> None:
    """A published page cannot wait for one, and there may be no worker."""
    for season in league.seasons.all():
        on_progress(0, 1)
        if current_chances(season).state is ForecastState.PENDING:
            run_now(forecasts.KIND, league, {"season": season.pk})


class _File(NamedTuple):
    name: str  # within the site
    saved_as: str = ""


class _Crawl:
    def __init__(self, league: League, folder: Path) -> None:
        self._visitor, self._folder = Visitor(league), folder
        self._found: dict[str, _File | None] = {}
        self._to_rewrite: deque[tuple[str, str]] = deque()  # each page's address and file
        self._static_folders = {"fonts"}  # which stylesheets name, and no page does
        today = local_date(timezone.localdate(timezone=league.zone), "long_date")
        self._footnote = gettext("This is a copy, published on %(date)s.") % {"date": today}

    def run(self, on_progress: OnProgress) -> None:
        self._file_at(self._visitor.home)
        done = 0
        while self._to_rewrite:
            on_progress(done, done + len(self._to_rewrite))
            address, name = self._to_rewrite.popleft()
            page = as_static(
                (self._folder / name).read_bytes().decode(),
                target_of=partial(self._target, address, name),
                fragment_at=partial(self._fragment, address),
                footnote=self._footnote,
            )
            self._write(name, page.encode())
            done += 1
        self._copy_static_files()
        self._write(".nojekyll", b"")  # or GitHub Pages would take the pages for its own templates

    def _target(self, address: str, name: str, link: str) -> Target | None:
        parts = urlsplit(urljoin(address, link))
        if link.startswith("#") or (parts.netloc != HOST and (parts.scheme or parts.netloc)):
            return Target(link)
        if parts.path.startswith(settings.STATIC_URL):
            static = unquote(parts.path).removeprefix(settings.STATIC_URL)
            self._static_folders.add(static.partition("/")[0])
            file: _File | None = _File(_STATIC + static)
        else:
            query = urlencode(sorted(each for each in parse_qsl(parts.query) if each[0] != _VERSION))
            path = self._visitor.home if parts.path == "/" else parts.path
            file = self._file_at(f"{path}?{query}" if query else path)
        if file is None:
            return None
        href = quote(posixpath.relpath(f"/{file.name}", posixpath.dirname(f"/{name}")))
        return Target(f"{href}#{parts.fragment}" if parts.fragment else href, file.saved_as)

    def _fragment(self, address: str, link: str) -> str:
        response = self._visitor.get(urljoin(address, link))
        return _content(response).decode() if response and response.status_code == HTTPStatus.OK else ""

    def _file_at(self, address: str) -> _File | None:
        if address not in self._found:
            if len(self._found) >= MAX_FILES:
                raise IllegalError(
                    Message("publish.too_large", "A published site can have at most {most} files.", most=MAX_FILES)
                )
            self._found[address] = None  # ends a circle of redirects
            self._found[address] = self._fetch(address)
        return self._found[address]

    def _fetch(self, address: str) -> _File | None:
        response = self._visitor.get(address)
        if response and "Location" in response.headers:
            return self._file_at(urljoin(address, response.headers["Location"]).partition("#")[0])
        if response is None or response.status_code != HTTPStatus.OK:
            return None
        name, content = _file_name(address.removeprefix(self._visitor.home)), _content(response)
        kind = parse_header_parameters(response.headers["Content-Type"])[0]
        self._write(name, _without_addresses(content) if kind == "text/calendar" else content)
        if kind == "text/html":
            self._to_rewrite.append((address, name))
        disposition, details = parse_header_parameters(response.headers.get("Content-Disposition", ""))
        return _File(name, details.get("filename", "") if disposition == "attachment" else "")

    def _copy_static_files(self) -> None:
        """Whole folders, since scripts and stylesheets name files too."""
        for finder in get_finders():
            for path, storage in finder.list([]):
                name = Path(getattr(storage, "prefix", None) or "", path)
                if name.parts[0] in self._static_folders and name.suffix not in (".py", ".pyc"):
                    self._write(_STATIC + name.as_posix(), Path(storage.path(path)).read_bytes())

    def _write(self, name: str, content: bytes) -> None:
        (self._folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self._folder / name).write_bytes(content)


def _file_name(address: str) -> str:
    """The file that an address is saved as.

    `2026/?after=3` is `2026/index.after-3.html`, since a file server reads no query.
    """
    path, _, query = address.partition("?")
    stem, extension = posixpath.splitext(unquote(path) + ("index.html" if path[-1:] in ("", "/") else ""))
    if not query:
        return stem + extension
    is_plain = re.fullmatch(r"[a-z_]{1,20}=[a-z0-9_]{1,20}", query)
    label = query.replace("=", "-") if is_plain else hashlib.blake2s(query.encode(), digest_size=8).hexdigest()
    return f"{stem}.{label}{extension}"


def _content(response: HttpResponseBase) -> bytes:
    return b"".join(response)  # whole or streamed, every response yields its bytes


def _without_addresses(feed: bytes) -> bytes:
    """A calendar's links must be absolute, and a published site does not know where it is."""
    calendar = Calendar.from_ical(feed)
    for component in calendar.walk():
        for name in [name for name, value in component.items() if HOST in str(value)]:
            del component[name]
    return bytes(calendar.to_ical())
