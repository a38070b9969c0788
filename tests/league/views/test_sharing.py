import io
import re

from PIL import Image

from league.models import Access
from league.services import calendar
from tests.league.api.conftest import SEASON, client_of
from tests.support.accounts import browser_of
from tests.support.browser import assert_accessible
from tests.support.club import Club
from tests.support.forms import press
from tests.support.messages import says

ROUND = "/leagues/club/2026/rounds/1/"


def preview(page, name):
    return re.search(rf'property="og:{name}" content="([^"]*)"', page.text)[1]


def test_a_rounds_link_preview_gives_its_date_and_then_its_podium_but_never_its_venue(club, client):
    calendar.update_round(club.round(1), date="2026-03-05", venue="12 Secret Street", circuit="Monza", actor=None)
    before = client.get(ROUND)
    assert (preview(before, "title"), "5 March" in preview(before, "description")) == (
        "Club League, round 1: Monza",
        True,
    )
    club.run(1, "Cy Ada Bo Di")
    after = client.get(ROUND)
    assert preview(after, "description").startswith("1st Cy · 2nd Ada · 3rd Bo · Standings: Cy 10, Ada 6")
    pictures = [client.get(preview(page, "image")).content for page in (before, after)]
    assert Image.open(io.BytesIO(pictures[1])).size == (1200, 630)
    assert preview(before, "image") != preview(after, "image")
    assert "Secret" not in before.text + after.text + client.get(f"{SEASON}rounds/1/share/").text


def test_each_table_has_its_podium(club, client):
    club.set(table_size=4)
    club.run(1, "Ada Bo")
    club.run(1, "", retired="Cy Di", table=2)
    assert client.get(f"{SEASON}rounds/1/share/").json()["lines"][:5] == [
        "Table 1:",
        "1st Ada",
        "2nd Bo",
        "Table 2:",
        "Nobody finished.",
    ]
    assert Image.open(io.BytesIO(client.get(f"{ROUND}podium.png").content)).size == (1200, 1030)


def test_a_report_is_published_as_text_and_a_second_organiser_is_warned_before_replacing_it(
    club, client, organiser, worded
):
    club.run(1, "Ada Bo")
    theirs = browser_of(club.member(Access.OWNER)).get(f"{ROUND}report/")
    press(organiser.get(f"{ROUND}report/"), "Publish the report", {"report": "A <b>close</b> one.\r\n\r\nAda won."})
    assert "<p>A &lt;b&gt;close&lt;/b&gt; one.</p>" in client.get(ROUND).text
    warned = press(theirs, "Publish the report", {"report": "Mine"})
    assert (warned.status_code, says(worded, "report.overtaken")) == (409, True)
    press(warned, "Publish the report")
    assert club.round(1).report == "Mine"


def test_the_api_writes_a_report_unless_it_has_changed(club):
    api, address = client_of(club, Access.ORGANISER), f"{SEASON}rounds/1/report/"
    version = api.get(address).json()["version"]
    assert [api.put(address, {"report": text, "version": version}).status_code for text in ("One", "Two")] == [200, 409]


def test_a_result_is_shared_with_its_picture_or_copied(open_page):
    club = Club()
    club.run(1, "Ada Bo Cy")
    phone = open_page(phone=True, user=club.member(Access.ORGANISER), permissions=["clipboard-read"])
    phone.add_init_script(
        "navigator.canShare = () => true; navigator.share = async (shared) => { window.shared = shared; };"
    )
    phone.goto(ROUND, wait_until="networkidle")
    assert_accessible(phone)
    phone.get_by_role("button", name="Share", exact=True).click()
    text, kind = phone.evaluate("[shared.text, shared.files[0].type]")
    assert ("1st Ada" in text, text.endswith(ROUND), kind) == (True, True, "image/png")
    phone.get_by_role("button", name="Copy the text").click()
    assert phone.evaluate("navigator.clipboard.readText()") == text
