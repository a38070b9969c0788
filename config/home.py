"""The data directory, which holds everything that an installation writes."""

import os
import secrets
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path


def open_home() -> Path:
    """`PITWALL_HOME`, or the user's data directory. A new one is readable by its owner alone."""
    home = Path(os.environ.get("PITWALL_HOME") or user_data_path("pitwall", appauthor=False)).expanduser().resolve()
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    return home


def secret_key(home: Path) -> str:
    """The installation's own key, made on first use. Processes that start together get the same one."""
    path = home / "secret-key"
    with FileLock(home / "secret-key.lock"):
        if not path.exists() or not path.stat().st_size:
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()
