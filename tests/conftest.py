"""Settings for every test, and the rule for which tests are slow.

A test is slow if it uses one of `SLOW_FIXTURES`, or is marked `@pytest.mark.slow`: mark fuzzing, statistics,
whole races, restores, and whatever else takes over a second. Slow tests run with `--all`, or when their file is
named.
"""

import gc
import os
from pathlib import Path

import hypothesis
import pytest
from django.core.cache import cache
from django.utils import translation

from league import memo

pytest_plugins = [
    "tests.support.database",  # before those that import it
    "tests.support.accounts",
    "tests.support.browser",
    "tests.support.club",
    "tests.support.jobs",
    "tests.support.messages",
    "tests.support.servers",
    "tests.support.pseudo_language",
]

SLOW_FIXTURES = {"browser", "live_server", "installation", "new_installation", "redis_server", "real_seasons"}

hypothesis.settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[hypothesis.HealthCheck.too_slow]
)
hypothesis.settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--all", action="store_true", help="also run the slow tests: browser, processes, fuzzing, statistics"
    )
    parser.addoption("--no-skips", action="store_true", help="fail every test that would be skipped")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return _refuse_skip(item.config, (yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _refuse_skip(collector.config, (yield))


def _refuse_skip(config, report):
    if report.skipped and config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"No skip is allowed: {report.longrepr}"
    return report


def pytest_itemcollected(item):
    if "real_seasons" in item.fixturenames:
        item.add_marker("real_seasons")
    if SLOW_FIXTURES.intersection(item.fixturenames):
        item.add_marker("slow")
    uses_database = "django_db_setup" in item.fixturenames or item.get_closest_marker("django_db")
    if uses_database and not item.get_closest_marker("sqlite_only"):
        item.add_marker("database")


def pytest_collection_modifyitems(config, items):
    if config.getoption("--all"):
        return
    named = {(config.invocation_params.dir / each.partition("::")[0]).resolve() for each in config.args}
    left_out = {item for item in items if item.get_closest_marker("slow") and item.path not in named}
    config.hook.pytest_deselected(items=list(left_out))
    items[:] = [item for item in items if item not in left_out]


def pytest_collection_finish():
    """Nothing imported by now will become garbage, so the collector need not walk through it again and again."""
    gc.freeze()


def pytest_xdist_auto_num_workers(config):
    """A run of chosen paths stays in one process, which starts sooner and can be debugged."""
    return 0 if config.args_source is pytest.Config.ArgsSource.ARGS else None


@pytest.fixture(autouse=True)
def _empty_cache():
    cache.clear()
    memo.forget_all()


@pytest.fixture(autouse=True)
def _in_english():
    """A request leaves its language active in the thread that served it, which here is the next test's."""
    translation.deactivate()


@pytest.fixture(scope="session")
def real_seasons():
    """The folder of real Formula One seasons, which is not part of the project."""
    folder = os.environ.get("PITWALL_REAL_SEASONS")
    if not folder:
        pytest.skip("needs real seasons: set PITWALL_REAL_SEASONS to their folder")
    return Path(folder)
