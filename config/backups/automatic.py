"""The backups that Pitwall makes by itself: one a day, thinned as they age."""

import logging
import shutil
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.utils import timezone
from filelock import FileLock

from config.backups.files import DRAFT_PREFIX, refusing_unwritable
from config.backups.safety_copy import copies_folder
from config.backups.saving import is_empty, save_backup
from rules.errors import RuleError

INTERVAL = timedelta(days=1)
_REST_AFTER_A_FAILURE = timedelta(hours=1)
_NAME = "pitwall-%Y-%m-%d-%H%M%S.zip"
_COPY_NAME = "%Y-%m-%d-%H%M%S-%f-before-restore.zip"
# A period, and how many of them keep their last backup. Only periods that have one count, so a computer that was off
# all summer loses none for it.
_KEPT = {"%Y-%m-%d %H%M%S": 5, "%Y-%m-%d": 7, "%G-%V": 5, "%Y-%m": 12, "%Y": None}

logger = logging.getLogger(__name__)


@dataclass(frozen=True, order=True)
class StoredBackup:
    made_at: datetime
    path: Path

    @property
    def size(self) -> int:
        return self.path.stat().st_size

    @property
    def is_safety_copy(self) -> bool:
        return self.path.parent == copies_folder()


def backups_folder() -> Path:
    return Path(settings.PITWALL_BACKUPS or settings.PITWALL_HOME / "backups")


def daily_backups() -> list[StoredBackup]:
    """The newest first. A file of any other name is not ours, and is never touched."""
    return _named_like(_NAME, backups_folder())


def stored_backups() -> list[StoredBackup]:
    """The daily backups and the copies taken before each restore, the newest first."""
    return sorted([*daily_backups(), *_named_like(_COPY_NAME, copies_folder())], reverse=True)


def back_up_if_due() -> None:
    now, failure = timezone.now(), Path(settings.PITWALL_HOME, "backup-failed")
    if any(_within(INTERVAL, each.made_at, now) for each in daily_backups()) or is_empty():
        return
    if failure.exists() and _within(_REST_AFTER_A_FAILURE, datetime.fromtimestamp(failure.stat().st_mtime, UTC), now):
        return
    try:
        back_up_now()
    except RuleError as refusal:
        logger.error("The daily backup failed, and will be tried again in an hour. %s", refusal)
        failure.touch()


def back_up_now() -> StoredBackup:
    """Older ones are thinned only once the new one is safe."""
    folder = backups_folder()
    with refusing_unwritable(folder):
        folder.mkdir(mode=0o700, exist_ok=True)  # not its parents: they are missing when a disk is not mounted
        with FileLock(folder / ".lock"):
            for draft in folder.glob(f"{DRAFT_PREFIX}*"):  # of a run that was killed
                shutil.rmtree(draft, ignore_errors=True)
            now = timezone.now().replace(microsecond=0)
            made = StoredBackup(now, folder / now.strftime(_NAME))
            save_backup(made.path)
            earlier = [each for each in daily_backups() if each.made_at <= now]
            kept = worth_keeping(each.made_at for each in earlier)
            for each in earlier:
                if each.made_at not in kept:
                    each.path.unlink(missing_ok=True)
    return made


def worth_keeping(times: Iterable[datetime]) -> set[datetime]:
    """The last five, and the last of each of seven days, five weeks, twelve months and every year."""
    oldest_first, kept = sorted(times), set()
    for period, count in _KEPT.items():
        last_of_each = {each.strftime(period): each for each in oldest_first}
        kept.update(sorted(last_of_each.values(), reverse=True)[:count])
    return kept


def _within(span: timedelta, then: datetime, now: datetime) -> bool:
    return now - span < then <= now  # a clock that was once ahead must not hold up the backups


def _named_like(pattern: str, folder: Path) -> list[StoredBackup]:
    found = []
    for path in folder.glob("*.zip"):
        with suppress(ValueError):
            found.append(StoredBackup(datetime.strptime(path.name, pattern).replace(tzinfo=UTC), path))
    return sorted(found, reverse=True)
