"""The entry point of `guess375` and `python3 -m guess375`."""

import sys

from guess375 import KIT, PYTHONS_OWN


def start() -> int:
    sys.path[:0] = [*PYTHONS_OWN, str(KIT)]
    try:
        from guess375.cli import dispatch
        from main import run
    except KeyboardInterrupt:
        return 130
    return run("guess375", dispatch)


if __name__ == "__main__":
    sys.exit(start())
