"""Records the backup that later releases must still open: `python -m tests.config.backups.record`.

Once a release has made backups in this format, record another beside it rather than this one again.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from config.home import scratch_home

KEPT = Path(__file__).with_name("format-1.zip")
SHEET = "round,driver,team,position\n1,Ada Weiß,Comet,1\n1,Bo Tarn,Comet,2\n2,Ada Weiß,Comet,1\n2,Bo Tarn,Comet,DNF\n"


def pitwall(line, *arguments):
    subprocess.run([sys.executable, Path(__file__).parents[3] / "manage.py", *line.split(), *arguments], check=True)


if __name__ == "__main__":
    with scratch_home(), tempfile.TemporaryDirectory() as folder:
        sheet = Path(folder, "results.csv")
        sheet.write_text(SHEET, encoding="utf-8")
        pitwall("import_results --league club --season 2030", sheet)
        pitwall("new_season --league bots --season 2030 --game cockpit-f3 --rounds 2 --sample-field")
        pitwall("simulate --league bots --season 2030 --round 1 --seed 1")
        pitwall("backup", KEPT)
