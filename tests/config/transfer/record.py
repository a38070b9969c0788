"""Records the league's download that later releases must still load: `python -m tests.config.transfer.record`.

Once a release has made downloads in this format, record another beside it rather than this one again.
"""

from pathlib import Path

from config.home import scratch_home
from tests.config.backups import record as backup

KEPT = Path(__file__).with_name("format-1.zip")

if __name__ == "__main__":
    with scratch_home():
        backup.pitwall("restore", backup.KEPT)
        backup.pitwall("download_league --league bots --output", KEPT)
