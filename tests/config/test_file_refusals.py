"""What a library or the system says of a file is English: a page words it afresh, and a command keeps it."""

import errno
from pathlib import Path
from zipfile import BadZipFile

import pytest

from config.backups.archive import refusing_damage
from config.backups.files import refusing_unwritable
from league.wording import words
from tests.support.messages import refused


@pytest.mark.parametrize(
    ("refusing", "error", "said"),
    [
        (refusing_damage, BadZipFile("Its own words"), "damage.not_a_zip"),
        (refusing_damage, ValueError("Its own words"), "damage.unreadable"),
        (lambda: refusing_unwritable(Path("copy")), OSError(errno.ENOSPC, "Its own words"), "file.disk_full"),
        (lambda: refusing_unwritable(Path("copy")), OSError(errno.EACCES, "Its own words"), "file.not_permitted"),
        (lambda: refusing_unwritable(Path("copy")), OSError(errno.EIO, "Its own words"), "file.system_error"),
        (lambda: refusing_unwritable(Path("copy")), OSError("Its own words"), "file.system_error"),
    ],
)
def test_only_a_command_gets_the_librarys_words(refusing, error, said):
    with refused(said) as caught, refusing():
        raise error
    assert "Its own words" in str(caught.value)
    assert "Its own words" not in words(caught.value.message)
