"""Write NAME.out for each cases/NAME.in from the kit's own answers, never from solution.py."""

import sys

from guess375 import KIT
from guess375.judge.cases import read_numbers
from guess375.sweep import MAX_SWEEP_N, answer
from main import run


def regenerate() -> int:
    inputs = {path: read_numbers(path, 1, MAX_SWEEP_N) for path in (KIT / "cases").glob("*.in")}
    for path, values in inputs.items():
        path.with_suffix(".out").write_bytes(b"".join(b"%d\n" % answer(n) for n in values))
    print(f"wrote {len(inputs)} expected outputs")
    return 0


if __name__ == "__main__":
    sys.exit(run("make cases", regenerate))
