"""The backups that the installation itself holds. A file of any other name is not ours, and is never touched."""

import shutil
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path
from typing import IO

from django.conf import settings
from django.utils import timezone

from config.backups.files import draft_of, refusing_unwritable
from config.backups.restoring import open_backup
from config.backups.safety_copy import copies_folder


class BackupReason(StrEnum):
    """Why a backup is here, as the pattern of its name."""

    DAILY = "pitwall-%Y-%m-%d-%H%M%S.zip"
    BEFORE_RESTORE = "%Y-%m-%d-%H%M%S-%f-before-restore.zip"
    UPLOADED = "%Y-%m-%d-%H%M%S-%f-uploaded.zip"


@dataclass(frozen=True, order=True)
class StoredBackup:
    stored_at: datetime
    occasion: BackupReason

    @property
    def path(self) -> Path:
        return _folder(self.occasion) / self.stored_at.strftime(self.occasion)

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def size(self) -> int:
        return self.path.stat().st_size


def backups_folder() -> Path:
    return Path(settings.PITWALL_BACKUPS or settings.PITWALL_HOME / "backups").expanduser()


def daily_backups() -> list[StoredBackup]:
    """The newest first."""
    return _stored_on(BackupReason.DAILY)


def stored_backups() -> list[StoredBackup]:
    """The newest first."""
    return sorted((each for occasion in BackupReason for each in _stored_on(occasion)), reverse=True)


def keep_upload(file: IO[bytes]) -> StoredBackup:
    """Keeps a sound backup until the owner has looked at it, in place of the last that was uploaded."""
    open_backup(file)
    file.seek(0)
    earlier, kept = _stored_on(BackupReason.UPLOADED), StoredBackup(timezone.now(), BackupReason.UPLOADED)
    with refusing_unwritable(copies_folder()):
        copies_folder().mkdir(mode=0o700, exist_ok=True)
    with draft_of(kept.path) as draft, draft.open("wb") as copy:
        shutil.copyfileobj(file, copy)
    for each in earlier:
        each.path.unlink(missing_ok=True)
    return kept


def _folder(occasion: BackupReason) -> Path:
    return backups_folder() if occasion is BackupReason.DAILY else copies_folder()


def _stored_on(occasion: BackupReason) -> list[StoredBackup]:
    found = []
    for path in _folder(occasion).glob("*.zip"):
        with suppress(ValueError):
            backup = StoredBackup(datetime.strptime(path.name, occasion).replace(tzinfo=UTC), occasion)
            if backup.path == path:
                found.append(backup)
    return sorted(found, reverse=True)
