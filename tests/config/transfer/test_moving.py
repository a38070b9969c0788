"""A league moved by download is the same league, and a file can do nothing but add one."""

import json
import re
from base64 import b64encode
from contextlib import suppress
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from django.contrib.auth.models import User
from django.core.cache import cache
from django.core.management import CommandError, call_command
from django.urls import reverse
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from config.backups.archive import LEAGUE_MANIFEST
from config.transfer.downloading import races_left_behind, write_league
from config.transfer.loading import load_league, open_league_file
from league.models import Access, League, Result
from league.services import leagues, logos, results, tokens
from league.services.undo import undo
from races.models import LiveRace, MailSubscription, NoticeSettings, SimulatedRace
from races.tracks.selectors import bundled_tracks
from races.tracks.services import add_track
from rules.errors import RuleError
from tests.config.backups import record as kept_backup
from tests.config.backups.conftest import everything, members_of, packed_again, rewritten, with_manifest
from tests.config.transfer.record import KEPT
from tests.league.views.eventful import eventful_club
from tests.races.live.conftest import OnlineRace, online_club
from tests.support.accounts import browser_of
from tests.support.club import Club
from tests.support.messages import refused, says
from tests.support.pictures import picture_file

pytestmark = pytest.mark.slow


def download(league, folder):
    with (folder / "league.zip").open("wb") as file:
        write_league(league, file)
    return folder / "league.zip"


def load(path, slug="moved", owner=None):
    with path.open("rb") as file, open_league_file(file) as source:
        return load_league(source, owner=owner, slug=slug)


def with_row(path, table, number=0, /, **values):
    columns = json.loads(members_of(path)[LEAGUE_MANIFEST])["tables"][table]["columns"]
    lines = members_of(path)[f"tables/{table}.jsonl"].decode().splitlines()
    lines[number] = json.dumps(list((dict(zip(columns, json.loads(lines[number]), strict=True)) | values).values()))
    return rewritten(path, {f"tables/{table}.jsonl": "\n".join(lines)})


def text_of_pages(client, league):
    """What a visitor reads of the tables, the balances and the history."""
    paths = [reverse(name, args=[league.slug]) for name in ("league", "drivers", "players", "records", "history")]
    paths += [reverse("change", args=[league.slug, each.revision]) for each in league.changes.filter(undoable=True)]
    for season in league.seasons.order_by("pk"):
        paths += [reverse(name, args=[league.slug, season.slug]) for name in ("standings", "next-sheet", "tracks")]
    pages = [client.get(path) for path in paths]
    assert {page.status_code for page in pages} == {200}
    return [re.sub(r"<[^>]*>", "", page.text) for page in pages]


@pytest.fixture
def small(db, tmp_path):
    club = Club(field={"Red": ["Ada", "Bo"]}, rounds=1)
    club.run(1, "Ada Bo")
    return download(club.league, tmp_path)


def test_a_moved_league_reads_the_same_and_its_last_change_can_be_undone(db, client, tmp_path):
    club = eventful_club()
    add_track(club.season, "Home", bundled_tracks(club.season)[0].text, actor=None)
    race = club.run(1, "Cy Ada")
    with_result = club.points()
    results.clear_result(race, actor=None)
    before, rows_before = text_of_pages(client, club.league), everything()

    moved = load(download(club.league, tmp_path))
    assert text_of_pages(client, moved) == before
    club.league, club.season = moved, moved.seasons.get(slug="2027")
    club.run(2, "Ed")  # takes the next ids, which must not be those of the cleared result
    undo(club.last_change, actor=None)
    undo(moved.changes.get(revision=League.objects.get(slug="club").revision), actor=None)
    assert club.points() == with_result
    assert all(row in everything()[table] for table in ("league_result", "league_race") for row in rows_before[table])


def test_a_download_holds_no_other_league_and_no_account(club, tmp_path):
    Club("hushed", field={"Hushed": ["Hush"]})
    owner = club.member(Access.OWNER, "pat")
    User.objects.filter(pk=owner.pk).update(password="hushed-hash", email="hushed@example.org")
    tokens.issue_token(club.league, owner, "Hushed token")
    leagues.link_player(club.league, owner, club.league.players.create(name="Pat", key="pat"), actor=owner)
    club.run(1, "Ada", actor=owner)
    file = download(club.league, tmp_path)
    assert not [name for name, content in members_of(file).items() if b"hush" in content.lower()]

    loader = User.objects.create_user("sam")
    moved = load(file, owner=loader)
    assert [(each.user, each.role) for each in moved.memberships.all()] == [(loader, Access.OWNER)]
    assert (moved.players.get().user, moved.changes.first().actor, moved.changes.first().actor_name) == (
        None,
        None,
        "pat",
    )
    assert not {moved.stamp, moved.seasons.get().stamp} & {club.league.stamp, club.league.seasons.get().stamp}


def test_a_private_league_stays_private(db, tmp_path):
    assert not load(download(Club(is_public=False).league, tmp_path)).is_public


def test_a_download_that_was_unpacked_and_packed_again_loads(small):
    assert load(packed_again(small)).drivers.count() == 2


def test_a_league_is_not_loaded_over_another(small):
    with refused("transfer.address_taken", slug="club"):
        load(small, slug="")


@pytest.mark.parametrize(("theirs", "ours"), [("fr", "fr"), ("pt", "pt-br"), ("it", "en-gb"), ("../tlh", "en-gb")])
def test_a_league_whose_language_is_not_here_gets_the_nearest_or_english(small, theirs, ours):
    assert load(with_row(small, "league_league", language=theirs)).language == ours


@pytest.mark.parametrize(
    ("table", "values"),
    [
        ("league_change", {"rows": [["auth.user", 1, {"username": "x", "is_superuser": True}, None]]}),
        ("league_change", {"rows": [["league.league", 99, {"slug": "another"}, None]], "undoable": True}),
        ("league_change", {"revision": 10_000}),
        ("league_change", {"summary": {"id": "x", "text": 1, "params": {}}}),
        ("league_team", {"colour": "red;}"}),
        ("league_team", {"name": "\ud800"}),
        ("league_team", {"league_id": 10_000}),
        ("league_league", {"time_zone": "Nowhere"}),
        ("league_season", {"slug": "-"}),
        ("league_season", {"settings": {"points": "many"}}),
        ("league_season", {"overrides": []}),
        ("league_driver", {"skill": "wizard"}),
    ],
)
def test_a_file_that_the_site_could_not_have_written_is_refused_with_nothing_changed(small, table, values):
    before = everything()
    with refused("backup.damaged"):
        load(with_row(small, table, **values))
    assert everything() == before


def test_no_id_in_a_file_reaches_another_leagues_rows(small):
    stranger = Club("other")["Cy"]
    with refused("backup.damaged"):
        load(with_row(small, "league_result", driver_id=stranger.pk))
    rows = [["league.driver", stranger.pk, {"name": "Renamed"}, {"name": "Cy"}]]
    moved = load(with_row(small, "league_change", -1, rows=rows))
    with refused("undo.built_upon"):
        undo(moved.changes.first(), actor=None)


def test_any_value_in_any_cell_is_refused_or_gives_a_league_that_can_be_read(small, client):
    tables = json.loads(members_of(small)[LEAGUE_MANIFEST])["tables"]
    cells = [(name, column) for name, table in tables.items() if table["rows"] for column in table["columns"]]
    values = st.sampled_from([None, True, -1, 0, 2**70, 0.5, float("nan"), "", "x" * 999, "\0", [], [1], {"a": 1}])

    @settings(max_examples=150, suppress_health_check=list(HealthCheck))
    @given(st.sampled_from(cells), values)
    def check(cell, value):
        cache.clear()  # or so many pages would reach a visitor's rate limit
        with suppress(RuleError):
            moved = load(with_row(small, cell[0], **{cell[1]: value}), slug=f"moved-{League.objects.count()}")
            assert not moved.is_public or text_of_pages(client, moved)

    check()


def test_other_files_are_named_for_what_they_are(small, tmp_path):
    with refused("transfer.is_a_backup"):
        load(kept_backup.KEPT)
    with refused("backup.newer"):
        load(with_manifest(small, LEAGUE_MANIFEST, migrations={"league": "9999_later"}))
    with pytest.raises(CommandError, match="one league's download"):
        call_command("restore", small)
    with ZipFile(bomb := BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr(LEAGUE_MANIFEST, bytes(2 * 1024 * 1024))
    with refused("transfer.too_large"), open_league_file(bomb, 1):
        pass


def test_a_download_of_the_first_format_still_loads_with_its_replay_and_its_history(club, client):
    moved = load(KEPT)
    assert client.get(reverse("replay", args=("moved", "2030", 1, 1))).status_code == 200
    assert {driver for driver, _ in SimulatedRace.objects.get().cars} == {each.pk for each in moved.drivers.all()}
    assert Result.objects.count() == 6
    undo(moved.changes.first(), actor=None)
    assert not Result.objects.exists()


def test_a_damaged_download_from_an_earlier_release_is_refused(db, tmp_path):
    (tmp_path / "kept.zip").write_bytes(KEPT.read_bytes())
    with refused("backup.damaged"):
        load(rewritten(tmp_path / "kept.zip", {"tables/league_result.jsonl": ""}))


def test_a_league_moves_by_command_from_sqlite_to_postgresql(new_installation, tmp_path):
    old, new, file = new_installation(), new_installation(postgres=True), tmp_path / "club.zip"
    old.run("restore", kept_backup.KEPT)
    new.run("new_season", "--league", "other", "--season", "2031", "--sample-field")
    old.run("download_league", "--league", "club", "--output", file)
    assert "1 league, 1 season and 4 results. It is public" in new.run("load_league", file).stderr
    table = ("standings", "--league", "club", "--season", "2030", "--format", "csv")
    assert new.run(*table).stdout == old.run(*table).stdout


def test_the_logo_goes_with_its_league(club, tmp_path):
    logos.set_logo(club.league, BytesIO(picture_file()), actor=None)
    moved = load(download(club.league, tmp_path))
    assert (moved.logo_version, bytes(moved.logo.png)) == (club.league.logo_version, bytes(club.league.logo.png))
    with refused("backup.damaged"):
        load(with_row(tmp_path / "league.zip", "league_logo", png="bm8gcGljdHVyZQ=="), "other")


def test_a_loaded_logo_keeps_nothing_but_its_pixels(club, tmp_path):
    logos.set_logo(club.league, BytesIO(picture_file()), actor=None)
    clean = bytes(club.league.logo.png)
    file = with_row(download(club.league, tmp_path), "league_logo", png=b64encode(clean + b"<script>").decode())
    assert bytes(load(file).logo.png) == clean


def test_an_online_race_under_way_stays_behind_with_a_warning_and_so_do_the_ways_to_tell_members(db, tmp_path, capsys):
    club = online_club()
    owner = club.member(Access.OWNER)
    NoticeSettings.objects.create(league=club.league, webhook="12345/hook-token")
    MailSubscription.objects.create(membership=owner.memberships.get(), address="owner@example.org")
    assert races_left_behind(club.league) is None
    OnlineRace(club, round=1)
    warning = races_left_behind(club.league)
    assert says(warning, "transfer.races_left_behind", count=1)
    assert "notice warning" in browser_of(owner).get("/leagues/club/-/settings/").text
    call_command("download_league", "--league", "club", "--output", tmp_path / "club.zip")
    assert str(warning) in capsys.readouterr().err
    assert not re.search(b"hook-token|example.org", b"".join(members_of(tmp_path / "club.zip").values()))
    assert not LiveRace.objects.filter(season__league=load(tmp_path / "club.zip")).exists()
