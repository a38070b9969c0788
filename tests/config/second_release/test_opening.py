"""Online races that an earlier release stored are read as they were, and those under way go on to the record."""

import gzip
import json
from pathlib import Path

import pytest

HERE = Path(__file__).parent
READING = (HERE / "reading.py").read_text()
DRIVE_ON = """
from races.live.delivery import due_races
from races.live.worker import advance_due_races

for live in LiveRace.objects.all():
    for language in ("en-gb", "fr", "pt-br"):
        assert client.get(live.get_absolute_url(), headers={"Accept-Language": language}).status_code == 200
    if live.is_open:
        url = f"/api/v1/leagues/{live.season.league.slug}/seasons/2030/live-races/{live.pk}/"
        move = {"step": live.step, "answer": read(live)["answers"][0]}
        assert client.post(f"{url}moves/", move, "application/json").status_code == 200
        wheel = {"wheel": "bot_to_the_flag"}
        assert client.put(f"{url}seats/{live.awaited}/", wheel, "application/json").status_code == 200
while due_races():
    advance_due_races()
print(json.dumps([read(live) for live in LiveRace.objects.order_by("pk")]))
"""


def unpacked(name):
    return gzip.decompress((HERE / name).read_bytes())


@pytest.mark.parametrize("kept_as", ["database", "backup", "backup on postgresql"])
def test_a_race_under_way_goes_on_from_the_same_question(new_installation, kept_as):
    site = new_installation(postgres=kept_as == "backup on postgresql")
    if kept_as == "database":
        site.home.mkdir(exist_ok=True)
        (site.home / "pitwall.sqlite3").write_bytes(unpacked("database.sqlite3.gz"))
    else:
        site.run("restore", HERE / "backup.zip")
    printed = site.run("shell", "--no-imports", "-c", READING + DRIVE_ON).stdout
    opened, at_the_flag = map(json.loads, printed.splitlines())

    assert opened == json.loads(unpacked("races.json.gz"))
    assert [race["state"] for race in opened] == ["finished", "running"] * 2
    for before, after in zip(opened, at_the_flag, strict=True):
        assert after["state"] == "finished"
        assert [driver for driver, *_ in sorted(after["result"])] == ["Ada", "Bo", "Cy"]
        assert before["state"] == "running" or after == before
