"""The standings page and its API under wrk, against a trivial view."""

import json
import os
import shutil
import subprocess
import sys
import time
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import CommandError

from benchmarks._leagues import multiply_league, play_season
from benchmarks._load import Server, compare, read_report, serving
from benchmarks._postgres import scratch_database
from benchmarks._releases import add_against, time_pages
from config.backups.saving import save_backup
from config.management.arguments import positive
from league.models import Access, League, Race, Season
from league.selectors.results import result_version
from league.services.leagues import create_league, set_role
from league.services.tokens import issue_token

YEAR = 2030
PAGE = f"/leagues/bench/{YEAR}/"
API = f"/api/v1/leagues/bench/seasons/{YEAR}/standings/drivers/"
LAST_RACE = f"/api/v1/leagues/bench/seasons/{YEAR}/rounds/16/tables/1/"
CROWD = 200
SEASONS = 10

Figures = dict[str, object]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--seconds", type=positive, default=2, help="the length of each run of wrk (default: 2)")
    parser.add_argument("--crowd-seconds", type=positive, default=60, help="how long the crowd stays (default: 60)")
    parser.add_argument("--postgres", metavar="URL", help="also try many leagues, in scratch databases on this server")
    parser.add_argument("--leagues", type=positive, default=1000, help="how many, with --postgres (default: 1000)")
    add_against(parser)


def run(options: Namespace) -> Figures:
    if not shutil.which("wrk"):
        raise CommandError("This benchmark needs wrk. On Debian or Ubuntu: sudo apt install wrk")
    league = create_league("bench", "Benchmark League", actor=None)
    season = play_season(league, YEAR)
    with serving() as cached, serving(PITWALL_CACHE="off") as uncached:
        figures = _rates(cached, uncached, options.seconds) | _crowd(cached, uncached, season, options.crowd_seconds)
    figures |= _inside_the_process(options.against)
    if options.postgres:
        figures |= _many_leagues(league, options.postgres, options.leagues, options.seconds)
    return figures


def _rates(cached: Server, uncached: Server, seconds: int) -> Figures:
    print("Measuring the page and the API, with and without the cache", file=sys.stderr)
    targets = {
        "trivial": (cached, "/trivial/"),
        "cached": (cached, PAGE),
        "uncached": (uncached, PAGE),
        "api_cached": (cached, API),
        "api_uncached": (uncached, API),
    }
    speeds = compare(targets, seconds)
    figures: Figures = {}
    for name, speed in speeds.items():
        figures[f"{name}_rps"] = round(speed.per_second, 1)
        figures[f"{name}_cpu_microseconds"] = round(speed.cpu_microseconds)
        if name != "trivial":
            figures[f"{name}_percent_of_trivial"] = round(100 * speed.per_second / speeds["trivial"].per_second, 1)
    return figures


def _inside_the_process(against: Path | None) -> Figures:
    print("Timing the uncached page without a server", file=sys.stderr)
    ours, *others = (each["standings"] for each in time_pages("visitors_page", 9, against, PITWALL_CACHE="off"))
    figures: Figures = {"uncached_in_process_cpu_ms": ours["cpu_ms"], "uncached_queries": ours["queries"]}
    for other in others:
        figures["against_uncached_in_process_cpu_ms"] = other["cpu_ms"]
        figures["uncached_against_ratio"] = round(ours["cpu_ms"] / other["cpu_ms"], 2)
    return figures


def _crowd(cached: Server, uncached: Server, season: Season, seconds: int) -> Figures:
    """After each save the tables must have changed, and must be what a server without a cache computes."""
    print(f"Saving results under {CROWD} connections for {seconds} s", file=sys.stderr)
    organiser = User.objects.create_user("organiser")
    set_role(season.league, organiser, Access.OWNER, actor=None)
    token = issue_token(season.league, organiser, "Benchmark")
    drivers = list(season.entries.order_by("pk").values_list("driver", flat=True))
    last_race = Race.objects.get(round__season=season, round__number=16)
    saves = failed = stale = 0
    seen = {path: cached.request("GET", path) for path in (PAGE, API)}
    with cached.wrk(PAGE, seconds, CROWD) as crowd:
        while crowd.poll() is None:
            drivers.append(drivers.pop(0))
            cars = [{"driver_id": driver, "place": place} for place, driver in enumerate(drivers, 1)]
            body = json.dumps({"cars": cars, "version": result_version(last_race)})
            status, _ = cached.request("PUT", LAST_RACE, body, Authorization=f"Bearer {token}")
            before, seen = seen, {path: cached.request("GET", path) for path in seen}
            saves += 1
            failed += status != 200 or any(answer[0] != 200 for answer in seen.values())
            stale += any(seen[path] == before[path] or seen[path] != uncached.request("GET", path) for path in seen)
            time.sleep(0.5)
        load = read_report(crowd.communicate()[0])
    return {
        "crowd_requests": load.requests,
        "crowd_saves": saves,
        "crowd_errors": load.errors + failed,
        "crowd_stale_tables": stale,
    }


def _many_leagues(league: League, server_url: str, leagues: int, seconds: int) -> Figures:
    print(f"Building {leagues} leagues of {SEASONS} seasons on PostgreSQL", file=sys.stderr)
    for year in range(YEAR + 1, YEAR + SEASONS):
        play_season(league, year)
    backup = Path(settings.PITWALL_HOME, "league.zip")
    save_backup(backup)
    page = f"/leagues/bench/{YEAR + SEASONS - 1}/"
    with ExitStack() as stack:
        urls = {name: stack.enter_context(scratch_database(server_url)) for name in ("one", "many")}
        for name, url in urls.items():
            pitwall = [sys.executable, "-c", "from config.cli import main; main()", "restore", str(backup)]
            subprocess.run(pitwall, env=os.environ | {"DATABASE_URL": url}, cwd=Path(__file__).parents[1], check=True)
            multiply_league(url, leagues if name == "many" else 1)
        servers = {
            name: stack.enter_context(serving(DATABASE_URL=url, PITWALL_CACHE="off")) for name, url in urls.items()
        }
        speeds = compare({name: (server, page) for name, server in servers.items()}, seconds)
    return {
        "one_league_rps": round(speeds["one"].per_second, 1),
        "many_leagues_rps": round(speeds["many"].per_second, 1),
        "many_leagues_time_ratio": round(speeds["one"].per_second / speeds["many"].per_second, 2),
    }
