"""The entry point of `guess375` and `python3 -m guess375`."""

import sys

from guess375 import KIT, PYTHONS_OWN


def start() -> int:
    if sys.version_info < (3, 10):  # noqa: UP036
        version = sys.version.split()[0]
        sys.stderr.write("guess375 needs Python 3.10 or later, and this is " + version + "\n")
        return 2
    sys.path[:0] = [*PYTHONS_OWN, str(KIT)]
    from guess375.cli import dispatch
    from main import run

    return run("guess375", dispatch)


if __name__ == "__main__":
    sys.exit(start())
