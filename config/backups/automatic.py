"""The backups that Pitwall makes by itself: one a day, thinned as they age."""

import logging
import shutil
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError
from django.utils import timezone
from filelock import FileLock

from config.backups.files import DRAFT_PREFIX, refusing_unwritable
from config.backups.saving import is_empty, save_backup
from config.backups.stored import BackupReason, StoredBackup, backups_folder, daily_backups
from rules.errors import RuleError

INTERVAL = timedelta(days=1)
_REST_AFTER_A_FAILURE = timedelta(hours=1)
# A period, and how many of them keep their last backup. Only periods that have one count, so a computer that was off
# all summer loses none for it.
_KEPT = {"%Y-%m-%d %H%M%S": 5, "%Y-%m-%d": 7, "%G-%V": 5, "%Y-%m": 12, "%Y": None}

logger = logging.getLogger(__name__)


def is_overdue() -> bool:
    """Whether the last backup is older than a working installation would let it get."""
    return not _has_one_within(INTERVAL + 2 * _REST_AFTER_A_FAILURE)


def back_up_if_due() -> None:
    now, failure = timezone.now(), Path(settings.PITWALL_HOME, "backup-failed")
    if _has_one_within(INTERVAL) or is_empty():
        return
    if failure.exists() and _within(_REST_AFTER_A_FAILURE, datetime.fromtimestamp(failure.stat().st_mtime, UTC), now):
        return
    try:
        back_up_now()
    except (RuleError, DatabaseError) as refusal:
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
            made = StoredBackup(now, BackupReason.DAILY)
            save_backup(made.path)
            earlier = [each for each in daily_backups() if each.stored_at <= now]
            kept = worth_keeping(each.stored_at for each in earlier)
            for each in earlier:
                if each.stored_at not in kept:
                    each.path.unlink(missing_ok=True)
    return made


def worth_keeping(times: Iterable[datetime]) -> set[datetime]:
    """The last five, and the last of each of seven days, five weeks, twelve months and every year."""
    oldest_first, kept = sorted(times), set()
    for period, count in _KEPT.items():
        last_of_each = {each.strftime(period): each for each in oldest_first}
        kept.update(sorted(last_of_each.values(), reverse=True)[:count])
    return kept


def _has_one_within(span: timedelta) -> bool:
    return any(_within(span, each.stored_at, timezone.now()) for each in daily_backups())


def _within(span: timedelta, then: datetime, now: datetime) -> bool:
    return now - span < then <= now  # a clock that was once ahead must not hold up the backups
