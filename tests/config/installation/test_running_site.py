"""The owner's pages on a site that is really running, with its workers."""

from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from tests.config.backups.conftest import leagues_of
from tests.config.backups.record import KEPT
from tests.support.accounts import PASSWORD
from tests.support.servers import wait_for


@pytest.mark.parametrize("postgres", [False, True], ids=["sqlite", "postgresql"])
def test_a_new_owner_restores_an_old_backup_and_the_workers_go_on_to_publish_it(browser, new_installation, postgres):
    site = new_installation(postgres=postgres)
    site.env["PITWALL_JOB_TIMEOUT"] = "20"
    site.serve("up")
    url = f"http://127.0.0.1:{site.port}"
    with browser.new_context(base_url=url) as context:
        context.set_default_timeout(180_000)
        page = context.new_page()
        page.goto(site.run("reset_link", "--url", url).stdout.strip())
        for field, typed in (("username", "pat"), ("password1", PASSWORD), ("password2", PASSWORD)):
            page.fill(f"#id_{field}", typed)
        with page.expect_navigation():
            page.keyboard.press("Enter")
        wait_for(lambda: site.health()["worker"] == "ok")
        page.goto("/installation/")
        expect(page.locator("#reach")).to_contain_text("Only people at this computer")

        page.goto("/installation/backups/")
        page.get_by_label("Backup file").set_input_files(KEPT)
        page.get_by_role("button", name="Upload").click()
        page.get_by_label("Your password").fill(PASSWORD)
        page.get_by_role("button", name="Restore").click()
        page.get_by_text("The backup is restored").wait_for()
        assert leagues_of(site) == ["bots", "club"]

        page.goto("/leagues/bots/-/publish/")
        page.get_by_role("button", name="Prepare the download").click()
        with page.expect_download() as started:
            page.get_by_role("link", name="Download the site").click()
        with ZipFile(started.value.path()) as archive:
            assert "2030/rounds/1/tables/1/replay/index.html" in archive.namelist()
