"""Small tools that several benchmarks share."""

import sys
from argparse import ArgumentTypeError


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"give a whole number from 1, not {text!r}")
    return int(text)


def peak_megabytes() -> float | None:
    """Of this process. Windows does not say."""
    if sys.platform == "win32":
        return None
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
