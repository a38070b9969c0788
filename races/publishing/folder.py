"""Putting a site into a folder that may hold the last one, and the host's own files."""

import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from league.models import League
from races.publishing.site import OnProgress, build_site
from rules.errors import IllegalError
from rules.messages import Message

_LIST = ".pitwall-files"  # names what was published, so that the next time removes nothing else


def publish_to(league: League, output: Path, *, even_if_private: bool, on_progress: OnProgress) -> list[str]:
    """Nothing in the folder changes until the whole site is built. Returns its files."""
    is_ours = (output / _LIST).is_file()
    if output.exists() and not is_ours and not (output.is_dir() and all(map(_is_the_hosts, output.iterdir()))):
        raise IllegalError(
            Message(
                "publish.folder_in_use",
                "{folder} already holds other files. Choose a new or an empty folder.",
                folder=str(output),
            )
        )
    is_new = not output.exists()
    _make_readable_folder(output)
    try:
        with tempfile.TemporaryDirectory(prefix=".pitwall-draft-", dir=output) as scratch:
            draft = Path(scratch, "site")
            names = build_site(league, draft, even_if_private=even_if_private, on_progress=on_progress)
            earlier = (output / _LIST).read_text(encoding="utf-8").splitlines() if is_ours else []
            _write_list(output, [*names, *earlier])  # first, in case it is stopped half way
            _move_in(draft, output, names)
    except BaseException:
        if is_new:
            with suppress(OSError):
                output.rmdir()
        raise
    _remove(output, sorted(set(earlier) - set(names)))
    _write_list(output, names)
    return names


def _is_the_hosts(path: Path) -> bool:
    """Such as `.git`, `.htaccess`, or the file that gives GitHub Pages a domain."""
    return path.name.startswith(".") or path.name == "CNAME"


def _move_in(draft: Path, output: Path, names: Sequence[str]) -> None:
    for name in names:
        _make_readable_folder((output / name).parent)
        (draft / name).chmod(0o644)  # a web server runs as another user
        (draft / name).replace(output / name)


def _make_readable_folder(folder: Path) -> None:
    if not folder.exists():
        _make_readable_folder(folder.parent)
        folder.mkdir()
        folder.chmod(0o755)


def _remove(output: Path, names: Sequence[str]) -> None:
    root = output.resolve()
    for path in ((root / name).resolve() for name in names):
        if root in path.parents and path.is_file():
            path.unlink()
            with suppress(OSError):  # stops at the first folder that still holds something
                for folder in path.parents[: path.parents.index(root)]:
                    folder.rmdir()


def _write_list(output: Path, names: Sequence[str]) -> None:
    (output / _LIST).write_text("\n".join(dict.fromkeys(names)), encoding="utf-8")
