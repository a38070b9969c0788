"""A real browser on the live server. A script error, a blocked resource or a request elsewhere fails the test."""

import os
import shutil
from functools import partial
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.db import connections
from django.test import Client
from playwright.sync_api import expect, sync_playwright

DESKTOP = {"width": 1280, "height": 800}
PHONE = {"width": 360, "height": 740}

_MISFITS = Path(__file__).with_name("misfits.js").read_text()

expect.set_options(timeout=30_000)  # a busy machine is no failure


def assert_accessible(page):
    """Fails on any serious or critical axe-core finding."""
    findings = [
        f"{violation['id']}: {violation['help']}: {[node['html'] for node in violation['nodes'][:3]]}"
        for violation in Axe().run(page).response["violations"]
        if violation["impact"] in ("serious", "critical")
    ]
    assert not findings, "\n".join([page.url, *findings])


def assert_fits(page, *, shortened=""):
    """Fails if the page is wider than its window, or if any of its text is cut off or runs out of its button.

    What can be scrolled into view fits. `shortened` selects any elements whose text may end in an ellipsis.
    """
    faults = page.evaluate(_MISFITS, shortened)
    assert not faults, "\n".join([page.url, *faults])


@pytest.fixture(scope="session")
def browser(django_db_setup):
    names = (os.environ.get("PITWALL_BROWSER", "chromium"), "chromium-browser", "google-chrome")
    executable = next(filter(None, map(shutil.which, names)), None)
    if not executable:
        pytest.skip("needs a browser: install Chromium, or set PITWALL_BROWSER")
    # Playwright keeps an event loop in this thread, which Django would take for async code.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield playwright.chromium.launch(executable_path=executable)
        connections.close_all()


@pytest.fixture
def open_page(browser, live_server, transactional_db):
    """Opens a page with cookies of its own, logged in as `user` if given.

    `page.goto("/")` is the live server, or another `site`. With `loses_signal`, a failed request is no fault.
    """
    contexts, problems = [], []

    def on_console(loses_signal, message):
        if loses_signal and message.text.startswith("Failed to load resource"):
            return
        # A form that comes back with a 4xx status is the site working as it should.
        if message.type == "error" and "responded with a status of 4" not in message.text:
            problems.append(f"console: {message.text}")

    def on_request(site, request):
        if not request.url.startswith((f"{site}/", "data:", "blob:")):
            problems.append(f"request to a third party: {request.url}")

    def open_page(*, phone=False, user=None, site=live_server.url, loses_signal=False, **options):
        context = browser.new_context(base_url=site, viewport=PHONE if phone else DESKTOP, has_touch=phone, **options)
        contexts.append(context)
        context.on("console", partial(on_console, loses_signal))
        context.on("request", partial(on_request, site))
        context.on("weberror", lambda error: problems.append(f"script: {error.error}"))
        if user:
            context.add_cookies([{**_session_cookie(user), "url": site}])
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not problems


@pytest.fixture
def page(open_page):
    return open_page()


@pytest.fixture
def phone(open_page):
    return open_page(phone=True)


def _session_cookie(user):
    client = Client()
    client.force_login(user)
    return {"name": "sessionid", "value": client.cookies["sessionid"].value}
