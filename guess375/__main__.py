"""The entry point of `guess375` and `python3 -m guess375`."""

import sys

from guess375 import KIT


def start() -> int:
    # First on the path, ahead of any solution.py or main.py in the working directory.
    sys.path.insert(0, str(KIT))
    from main import answer_stdin, run

    if not sys.argv[1:]:
        return run("guess375", answer_stdin)
    from guess375.cli import dispatch

    return run("guess375", dispatch)


if __name__ == "__main__":
    sys.exit(start())
