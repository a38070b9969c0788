"""Memory, for the benchmarks that run in their own process."""

import sys


def peak_megabytes() -> float | None:
    """Of this process. Windows does not say."""
    if sys.platform == "win32":
        return None
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
