"""What ties a child to the process that started it: it ends with its parent, and shows that it is still well."""

import os
import threading
import time
from contextlib import suppress

import psutil

PARENT, SIGN_OF_LIFE = "_PITWALL_PARENT", "_PITWALL_SIGN_OF_LIFE"

_SECONDS_BETWEEN_LOOKS = 0.5


def end_with_parent() -> None:
    """However the parent ends, even by `kill -9`.

    It polls, since on Windows a thread blocked on a pipe hangs imports. It is given the parent's id, since on Windows a
    virtual environment's python.exe stands between the two.
    """

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            parent = psutil.Process(int(os.environ[PARENT]))
            while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
                time.sleep(_SECONDS_BETWEEN_LOOKS)
        kill_descendants(os.getpid())
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def show_life() -> None:
    """A worker that stops calling this is replaced. Setting a file's time needs no room on the disk."""
    with suppress(OSError):
        os.utime(os.environ[SIGN_OF_LIFE])


def kill_descendants(pid: int) -> None:
    with suppress(psutil.NoSuchProcess):
        for process in psutil.Process(pid).children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                process.kill()
