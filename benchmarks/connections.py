"""PostgreSQL's connections under sparse traffic: a burst of visits, then a long quiet, over and over."""

import sys
import time
from argparse import ArgumentParser, Namespace
from concurrent.futures import ThreadPoolExecutor

from benchmarks._faults import pitwall
from benchmarks._load import LOOPBACK, Server
from benchmarks._postgres import count_connections, scratch_database
from config.management.arguments import positive
from config.web import reserve, wait_until_serving

PROCESSES, BURST, SECONDS_BETWEEN_BURSTS = 4, 24, 35


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--postgres", metavar="URL", required=True, help="a server on which to make a scratch database")
    parser.add_argument("--minutes", type=positive, default=10, help="for how long (default: 10)")


def run(options: Namespace) -> dict[str, object]:
    port, counts, failed = reserve(LOOPBACK, 0)[1], [], 0
    with (
        scratch_database(options.postgres) as url,
        pitwall("web", "--processes", str(PROCESSES), "--port", str(port), DATABASE_URL=url),
        ThreadPoolExecutor(BURST) as visitors,
    ):
        wait_until_serving(LOOPBACK, port)
        site, end = Server(port, []), time.monotonic() + 60 * options.minutes
        while time.monotonic() < end:
            failed += sum(status != 200 for status, _ in visitors.map(site.request, ["GET"] * BURST, ["/"] * BURST))
            time.sleep(SECONDS_BETWEEN_BURSTS)
            counts.append(count_connections(url))
            print(f"{counts[-1]} connections", file=sys.stderr)
    return {
        "requests": BURST * len(counts),
        "requests_failed": failed,
        "most_in_the_first_half": max(counts[: (len(counts) + 1) // 2]),
        "most_in_the_second_half": max(counts[len(counts) // 2 :]),
        "connections": counts,
    }
