import os
from pathlib import Path

import hypothesis
import pytest
from django.core.cache import cache

pytest_plugins = [
    "tests.support.browser",
]

hypothesis.settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[hypothesis.HealthCheck.too_slow]
)
hypothesis.settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail every test that would be skipped")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
    return report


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
