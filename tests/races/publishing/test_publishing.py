"""A league as a static site."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from urllib.parse import unquote, urlsplit
from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command
from django.urls import resolve, reverse
from django.utils import translation
from selectolax.lexbor import LexborHTMLParser

from league.models import Access, League
from league.services import leagues, logos, results, seasons
from races.publishing import site
from races.publishing.folder import publish_to
from races.publishing.pages import Target, as_static
from races.publishing.visitor import HOST, NEEDS_SERVER, Visitor
from rules.championship.terms import Game
from tests.races.live.conftest import OnlineRace, online_club
from tests.routes.table import ROUTES, Who
from tests.routes.world import LOGIN, SECRET, World, arguments_of
from tests.support.accounts import browser_of
from tests.support.club import Club, speak
from tests.support.forms import error_beside, press
from tests.support.messages import refused
from tests.support.pictures import picture_file


def publish(folder, *flags):
    call_command("publish", "--league", "club", "--output", folder, *flags)
    return {each.relative_to(folder).as_posix(): each.read_bytes() for each in folder.rglob("*") if each.is_file()}


def broken_links(folder):
    return [
        (page.relative_to(folder), link)
        for page in folder.rglob("*.html")
        for node in LexborHTMLParser(page.read_text()).css("[href], [src]")
        if not (link := node.attributes.get("href") or node.attributes["src"]).startswith(("#", "data:"))
        if link.startswith("/") or urlsplit(link).query or not (page.parent / unquote(urlsplit(link).path)).is_file()
    ]


@pytest.fixture
def small(db):
    return Club(field={"Red": ["Ada", "Bo"]}, rounds=1, game="cockpit-f3")


def test_a_page_loses_what_needs_the_server_and_keeps_users_text_as_text():
    page = """<meta property="og:image" content="http://published.invalid/a.png">
    <nav><a href="gone">Gone</a></nav><p><a href="gone">&lt;b&gt;</a> won</p><form><a href="here">In a form</a></form>
    <i data-needs-server>Live</i><div hx-get="part" hx-trigger="load" hx-swap="outerHTML"></div>
    <p hx-get="?poll" hx-trigger="every 5s">Now</p><footer><div>Foot.</div></footer>"""
    static = as_static(
        page,
        target_of={"here": Target("there.csv", "Named.csv")}.get,
        fragment_at=lambda link: f'<a href="here">{link}</a>',
        footnote="<Copy>",
    )
    assert "".join(static.split("\n    ")) == (
        '<html><head></head><body><nav></nav><p>&lt;b&gt; won</p><a href="there.csv" download="Named.csv">part</a>'
        "<p>Now</p><footer><div>Foot. &lt;Copy&gt;</div></footer></body></html>"
    )


@pytest.mark.slow
def test_a_private_league_needs_a_yes_and_then_shows_every_public_route_and_no_more(db, tmp_path, monkeypatch):
    world = World()
    League.objects.filter(slug="club").update(is_public=False)
    with pytest.raises(CommandError, match="add --yes"):
        publish(tmp_path / "site")
    assert not (tmp_path / "site").exists()

    reached, get = set(), Visitor.get

    def noting(visitor, address):
        if response := get(visitor, address):
            reached.add(resolve(urlsplit(address).path).url_name)
        return response

    monkeypatch.setattr(Visitor, "get", noting)
    files = publish(tmp_path / "site", "--yes")
    public = {name for name, route in ROUTES.items() if route.least is Who.VISITOR and "league" in arguments_of(name)}
    assert reached <= public
    unlisted = {"exhibition", "saved-exhibition"}  # a visitor has them only from whoever ran one
    unlisted |= {"logo", "champion", "champion-picture"}  # this league has neither yet
    unlisted |= {"round-picture"}  # only Share and the link preview show it, and both need the server
    assert public - reached - unlisted == NEEDS_SERVER, "Link to it from a public page, or name it in NEEDS_SERVER"
    assert broken_links(tmp_path / "site") == []
    own_files = {name: content for name, content in files.items() if not name.startswith("-/static/")}
    for unseen in (SECRET, LOGIN, HOST, "<form"):
        assert [name for name, content in own_files.items() if unseen.encode() in content] == [], unseen
    assert not League.objects.get(slug="club").is_public
    with world.browser(Who.VISITOR) as visitor:
        assert visitor.get(world.url("standings")).status_code == 404


@pytest.mark.slow
def test_publishing_again_removes_old_pages_and_keeps_the_hosts_files(small, tmp_path):
    race = small.run(1, "Ada Bo")
    (tmp_path / "CNAME").write_text("club.example")
    before = publish(tmp_path)
    assert all(each.stat().st_mode & 0o004 for each in tmp_path.rglob("*.html"))
    (tmp_path / "notes.txt").write_text("mine")
    results.clear_result(race, actor=None)
    after = publish(tmp_path)
    assert "2026/index.after-1.html" in before.keys() - after.keys()
    assert {"CNAME", "notes.txt"} <= after.keys()
    assert broken_links(tmp_path) == []


def test_a_folder_of_other_things_is_left_alone(small, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with refused("publish.folder_in_use"):
        publish_to(small.league, tmp_path, even_if_private=False, on_progress=lambda *_: None)
    assert [each.name for each in tmp_path.iterdir()] == ["index.html"]


@pytest.mark.slow
def test_a_result_saved_meanwhile_is_on_every_page_and_a_league_made_private_on_none(small, tmp_path, monkeypatch):
    run, meanwhile = site._Crawl.run, []

    def interrupted(crawl, on_progress):
        run(crawl, on_progress)
        if meanwhile:
            meanwhile.pop()()

    monkeypatch.setattr(site._Crawl, "run", interrupted)
    meanwhile.append(lambda: small.run(1, "Ada Bo"))
    assert b"Ada" in publish(tmp_path / "site")["2026/tables/results.csv"]
    private = {"name": "Club", "is_public": False, "time_zone": "UTC"}
    meanwhile.append(lambda: leagues.update_league(small.league, actor=None, **private))
    with pytest.raises(CommandError, match="private"):
        publish(tmp_path / "other")


@pytest.mark.slow
def test_the_button_gives_the_site_and_a_private_league_needs_its_owners_yes(small, run_jobs):
    organiser, owner = (browser_of(small.member(role)) for role in (Access.ORGANISER, Access.OWNER))
    address = reverse("publish", args=["club"])
    League.objects.update(is_public=False)
    assert organiser.post(address, {"even_if_private": "on"}).status_code == 403
    error_beside(press(owner.get(address), "Prepare"), "even_if_private")

    job = press(owner.get(address), "Prepare", {"even_if_private": "on"}).context["job"]
    download = reverse("published-site", args=["club", job.pk])
    assert owner.get(download).status_code == 302
    run_jobs()
    assert download in owner.get(job.get_absolute_url()).text
    with ZipFile(BytesIO(owner.get(download).getvalue())) as archive:
        assert {"index.html", "2026/export.xlsx", "2026/standings.png"} <= set(archive.namelist())


class QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


def test_from_a_sub_folder_of_a_plain_file_server_it_has_the_same_tables_and_no_broken_link(browser, page, tmp_path):
    club = Club(field={"=Équipe <b>": ["Ada", "Weiß"], "Blue": ["Cy", "Di"]}, rounds=3, game="cockpit-f3")
    club.run(1, "Weiß Ada Cy", retired="Di")
    call_command("simulate", "--league", "club", "--season", "2026", "--round", "2", "--seed", "1")
    files = publish(tmp_path / "our club" / "league")
    problems = []
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietFiles, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        root = f"http://127.0.0.1:{server.server_port}/our%20club/league/"
        static = browser.new_page()
        static.on("response", lambda each: each.ok or each.status == 304 or problems.append(each.url))
        static.on("request", lambda each: each.url.startswith((root, "data:")) or problems.append(each.url))
        static.on("pageerror", problems.append)
        try:
            links = set()
            for name in (name for name in files if name.endswith(".html") and "history/" not in name):
                static.goto(root + name)
                links.update(static.eval_on_selector_all("a[href]", "all => all.map(a => a.href?.split?.('#')[0])"))
                if tables := static.locator("table").all_text_contents():
                    address = name.removesuffix("index.html").replace("index.after-", "?after=").removesuffix(".html")
                    page.goto(f"/leagues/club/{address}")
                    assert tables == page.locator("table").all_text_contents(), name
            assert [
                each for each in links if each and not (each.startswith(root) and static.request.head(each).ok)
            ] == []

            static.goto(root)
            static.get_by_role("link", name="Standings", exact=True).first.click()
            assert "Weiß" in static.locator("table").first.inner_text()
            assert static.locator(".title-summary").is_visible()
            assert static.evaluate("document.fonts.ready.then(all => [...all].some(font => font.status == 'loaded'))")
        finally:
            static.close()
            server.shutdown()
    assert "2026/rounds/2/tables/1/replay/index.html" in files
    assert problems == []


@pytest.mark.slow
def test_the_logo_and_the_champion_are_published(small, tmp_path):
    small.run(1, "Ada Bo")
    seasons.close_season(small.season, actor=None)
    logos.set_logo(small.league, BytesIO(picture_file()), actor=None)
    assert {"-/logo.png", "2026/champion/index.html", "2026/champion.png"} <= publish(tmp_path).keys()
    assert broken_links(tmp_path) == []


@pytest.mark.slow
def test_an_online_race_under_way_is_left_out_since_its_page_needs_the_server(db, tmp_path):
    race = OnlineRace(online_club(game=Game.COCKPIT_F3, rounds=1), round=1)
    files = publish(tmp_path / "site")
    assert "2026/online/index.html" in files
    assert [name for name in files if f"online/{race.live.pk}/" in name] == []


@pytest.mark.slow
def test_the_site_is_in_the_leagues_language_whoever_publishes_it(small, tmp_path, client):
    small.run(1, "Ada Bo")
    speak(small.league, "fr")
    client.get("/leagues/club/")  # which puts an English page in the cache
    with translation.override("pt-br"):
        files = publish(tmp_path / "site")
    pages = [LexborHTMLParser(content.decode()) for name, content in files.items() if name.endswith(".html")]
    assert {page.css_first("html").attrs["lang"] for page in pages} == {"fr"}
    assert all("copie" in page.css_first("footer").text() and not page.css(".languages") for page in pages)
    tables = {name: content for name, content in files.items() if name.endswith(".csv")}
    assert tables
    assert tables == {name: client.get(f"/leagues/club/{name}").content for name in tables}
