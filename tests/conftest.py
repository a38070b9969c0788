import os
from pathlib import Path

import hypothesis
import pytest
from django.core.cache import cache

pytest_plugins = [
    "tests.support.accounts",
    "tests.support.browser",
    "tests.support.club",
    "tests.support.jobs",
    "tests.support.messages",
    "tests.support.servers",
]

hypothesis.settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[hypothesis.HealthCheck.too_slow]
)
hypothesis.settings.load_profile("seeded")


def pytest_addoption(parser):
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


@pytest.fixture(autouse=True)
def _empty_cache():
    cache.clear()


@pytest.fixture(scope="session")
def real_seasons():
    """The folder of real Formula One seasons, which is not part of the project."""
    folder = os.environ.get("PITWALL_REAL_SEASONS")
    if not folder:
        pytest.skip("needs real seasons: set PITWALL_REAL_SEASONS to their folder")
    return Path(folder)
