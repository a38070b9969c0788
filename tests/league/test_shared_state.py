"""What is derived once and shared must always be what a fresh reading of the database would give."""

import pickle
from contextlib import suppress
from random import Random

import pytest
from cachetools import LRUCache
from django.db import connection
from django.test import override_settings
from django.test.utils import CaptureQueriesContext

from league import memo
from league.models import Access, Round, Season
from league.selectors import facts
from league.selectors.facts import history_to, league_state, season_record
from league.selectors.seasons import seasons_in_order
from league.selectors.tables import standings_in
from league.services import calendar, merging, results, roster, spends
from league.services.changes import change
from league.services.dry_run import dry_run
from league.services.undo import undo
from rules.championship.accidents import Harm
from rules.championship.facts import Accident, Car, Entry, RaceFacts, RoundFacts, SeasonFacts
from rules.championship.league_state import LeagueState
from rules.championship.terms import PointKind, Session, Status
from rules.errors import RuleError
from tests.league.views.reading import public_paths
from tests.support.accounts import browser_of
from tests.support.club import Club
from tests.support.forms import filled_in


def all_derived(season):
    records, state = history_to(season), league_state(season)
    tables = [(each.facts, list(each.rounds), standings_in(each)) for each in records]
    return tables, state.drivers, state.teams, state.injured, state.careers_over, state.conflicts


def replayed_afresh(season):
    with override_settings(PITWALL_CACHE=False):
        records = history_to(season)
        state = LeagueState([each.facts for each in records])
        tables = [(each.facts, list(each.rounds), standings_in(each)) for each in records]
    return tables, state.drivers, state.teams, state.injured, state.careers_over, state.conflicts


@pytest.fixture
def two_seasons(club):
    for number in (1, 2, 3):
        club.run(number, "Ada Bo Cy")
    club.next_season("2027")
    club.run(1, "Bo Ada Cy")
    return club


def test_a_second_reader_is_given_what_the_first_derived(two_seasons, django_assert_num_queries):
    first = league_state(two_seasons.season)
    with django_assert_num_queries(2):
        assert league_state(two_seasons.season) is first


def test_a_write_has_only_its_own_season_read_again(two_seasons):
    old, new = history_to(two_seasons.season)
    two_seasons.run(2, "Cy Ada")
    now = history_to(two_seasons.season)
    assert now[0].facts is old.facts
    assert now[1].facts != new.facts


def test_a_reader_inside_a_change_sees_its_writes_and_a_refusal_leaves_none(club):
    club.run(1, "Ada")
    assert club.points()["Ada"] == 10
    with suppress(ZeroDivisionError), change(club.season, None):
        club.run(2, "Ada")
        assert club.points()["Ada"] == 20
        club.run(3, "Ada")
        assert club.points()["Ada"] == 30
        raise ZeroDivisionError
    assert club.points()["Ada"] == 10


def test_a_dry_run_sees_its_writes_and_leaves_none(club):
    club.run(1, "Ada")
    for winner in ("Bo", "Cy"):
        with dry_run(club.season):
            club.run(1, winner)
            assert club.points()[winner] == 10
        assert club.points() == {"Ada": 10, "Red": 10}


def test_facts_read_while_a_write_lands_are_not_kept(club, monkeypatch):
    load = facts.load_seasons

    def overtaken(seasons, **options):
        monkeypatch.undo()
        club.run(1, "Ada")
        return load(seasons, **options)

    race, stamp = club.race(1), Season.objects.get().stamp
    memo.forget_all()
    monkeypatch.setattr(facts, "load_seasons", overtaken)
    assert season_record(club.season).stamp is None
    results.clear_result(race, actor=None)
    Season.objects.update(stamp=stamp)  # as a restore would
    assert club.points() == {}


@pytest.mark.parametrize("seed", range(3))
def test_after_any_run_of_writes_the_shared_state_is_what_a_fresh_replay_gives(two_seasons, seed):
    club, dice, last = two_seasons, Random(seed), two_seasons.season

    def driver():
        return dice.choice(list(club.league.drivers.order_by("pk")))

    writes = [
        lambda: club.run(dice.randint(1, 4), f"{driver()} {driver()}"),
        lambda: results.clear_result(club.race(dice.randint(1, 4)), actor=None),
        lambda: spends.spend_point(club.race(4), club["Ada"] or driver(), PointKind.DRIVER, actor=None),
        lambda: club.set(points=dice.choice(["10,6,4", "25,18"])),
        lambda: calendar.set_round_state(club.round(dice.randint(1, 4)), Round.State.CANCELLED, actor=None),
        lambda: merging.merge(driver(), roster.add_driver(club.league, f"N{dice.random()}", actor=None), actor=None),
        lambda: undo(club.last_change, actor=None),
    ]
    for write in dice.sample(writes * 2, 2 * len(writes)):
        club.season = dice.choice(seasons_in_order(club.league))
        with suppress(RuleError):
            write()
        assert all_derived(last) == replayed_afresh(last)


def test_no_page_changes_what_is_shared(two_seasons, monkeypatch):
    kept, keep = [], memo.keep

    def keep_and_copy(name, stamp, value, size):
        if isinstance(value, LeagueState):
            value.last_year()  # which it works out once, when first asked
        kept.append((name, value, pickle.dumps(value)))
        keep(name, stamp, value, size)

    roster.add_player(two_seasons.league, "Pat", actor=None)
    round_ = f"/leagues/club/2027/rounds/{two_seasons.round(2).number}/"
    organiser = browser_of(two_seasons.member(Access.ORGANISER))
    memo.forget_all()
    monkeypatch.setattr(memo, "keep", keep_and_copy)
    paths = [
        f"{round_}night/",
        f"{round_}tables/1/result/",
        "/leagues/club/2027/title/",
        "/leagues/club/2027/export.xlsx",
    ]
    for path in [*public_paths(two_seasons.league, two_seasons.season), *paths]:
        assert organiser.get(path).status_code == 200, path
    assert len(kept) > 5
    assert [name for name, value, was in kept if pickle.dumps(value) != was] == []


def test_each_reader_has_rounds_and_seasons_of_its_own(club):
    season_record(club.season).rounds[1].name = seasons_in_order(club.league)[0].name = "Scribbled"
    assert (season_record(club.season).rounds[1].name, seasons_in_order(club.league)[0].name) == ("", "2026")


def test_memory_is_bounded_by_forgetting_what_was_read_longest_ago(monkeypatch):
    monkeypatch.setattr(memo, "_kept", LRUCache(memo.CAPACITY, getsizeof=memo._kept.getsizeof))
    for name in "abc":
        memo.keep(name, 1, name, memo.CAPACITY // 2)
    memo.keep("huge", 1, "huge", memo.CAPACITY + 1)
    assert [memo.recall(name, 1) for name in ("a", "b", "c", "huge")] == [None, "b", "c", None]


def test_a_members_pages_follow_each_write(club, organiser):
    paths = ["/leagues/club/2026/", "/leagues/club/2026/rounds/4/sheet/", "/leagues/club/-/records/"]
    club.run(1, "Ada")
    assert all("Ada" in organiser.get(path).text for path in paths)
    roster.rename(club["Ada"], "Zed", actor=None)
    assert all("Zed" in page and "Ada" not in page for page in (organiser.get(path).text for path in paths))


def test_a_state_is_not_resumed_where_the_last_season_reaches_back():
    raced = RoundFacts(1, [RaceFacts(cars=[Car(2, None, Status.FINISHED, 1)])])
    crashed = RoundFacts(1, [RaceFacts(accidents=[Accident(1, Session.RACE, Harm.CAREER_OVER)])])
    seasons = [SeasonFacts(rounds=[raced], entries=[Entry(2, None, replaces=1)]), SeasonFacts(rounds=[crashed], id=1)]
    resumed = LeagueState(seasons, earlier=LeagueState(seasons[:1]))
    assert [conflict.driver for conflict in resumed.conflicts] == [2]


@pytest.mark.slow
@pytest.mark.slow
def test_a_save_makes_the_same_queries_for_10_cars_as_for_100(db):
    def queries(cars):
        field = {f"Team {team}": [f"Driver {team}a", f"Driver {team}b"] for team in range(cars // 2)}
        club = Club(f"club{cars}", field, rounds=1)
        organiser = browser_of(club.member(Access.ORGANISER))
        drivers = list(club.league.drivers.values_list("pk", flat=True))
        counts = []
        for order in (drivers, drivers[::-1]):  # entered, and then corrected
            page = organiser.get(f"/leagues/club{cars}/2026/rounds/1/tables/1/result/")
            typed = {f"place_{driver}": str(place) for place, driver in enumerate(order, 1)}
            address, data = filled_in(page, "Save the result", typed)
            with CaptureQueriesContext(connection) as captured:
                assert organiser.post(address, data).status_code == 302
            counts.append(len(captured))
            assert club.race(1).results.get(place=1).driver_id == order[0]
        return counts

    assert queries(10) == queries(100)
