"""On a process's path, this makes it hear nothing from the embedded broker once the file `deaf-PID` is there.

The process goes on running and looks well, as Celery's does when it has lost Redis for good.
"""

import os
from pathlib import Path

_glob = Path.glob


def glob(folder, pattern, **options):
    is_deaf = folder.parent.name == "queues" and Path(os.environ["PITWALL_HOME"], f"deaf-{os.getpid()}").exists()
    return iter(()) if is_deaf else _glob(folder, pattern, **options)


Path.glob = glob
