"""The standings under wrk, with and without uploads that have stalled in mid-body."""

import time
from argparse import ArgumentParser, Namespace

from benchmarks._faults import is_still_open, stalled_uploads
from benchmarks._leagues import play_season
from benchmarks._load import compare, serving
from config.management.arguments import positive
from league.services.leagues import create_league

PAGE = "/leagues/bench/2030/"
_VISITS = 100


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--uploads", type=positive, default=200, help="how many stall (default: 200)")
    parser.add_argument("--seconds", type=positive, default=3, help="the length of each run of wrk (default: 3)")


def run(options: Namespace) -> dict[str, object]:
    play_season(create_league("bench", "Benchmark League", actor=None), 2030)
    with serving() as server:
        before = compare({"page": (server, PAGE)}, options.seconds)["page"]
        with stalled_uploads(server.port, options.uploads) as phones:
            during = compare({"page": (server, PAGE)}, options.seconds)["page"]
            waits, failed = [], 0
            for _ in range(_VISITS):
                started = time.monotonic()
                failed += server.request("GET", PAGE)[0] != 200
                waits.append(time.monotonic() - started)
            still_open = sum(map(is_still_open, phones))
    return {
        "uploads_still_open": still_open,
        "quiet_rps": round(before.per_second),
        "quiet_cpu_microseconds": round(before.cpu_microseconds),
        "stalled_rps": round(during.per_second),
        "stalled_cpu_microseconds": round(during.cpu_microseconds),
        "visits_failed": failed,
        "slowest_visit_ms": round(1000 * max(waits)),
    }
