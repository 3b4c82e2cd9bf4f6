"""Write NAME.out for each cases/NAME.in from the bottom-up table, never from solution.py."""

import sys

from guess375 import KIT
from guess375.judge.cases import read_numbers
from guess375.submissions.accepted.bottom_up_table import Solution
from main import run

LARGEST_N = 1000  # the table is cubic, and takes about a minute at this size


def regenerate() -> int:
    inputs = {path: read_numbers(path, 1, LARGEST_N) for path in (KIT / "cases").glob("*.in")}
    largest = max(map(max, inputs.values()), default=1)
    answers = Solution().table(largest)[1]
    for path, values in inputs.items():
        path.with_suffix(".out").write_bytes(b"".join(b"%d\n" % answers[n] for n in values))
    print(f"wrote {len(inputs)} expected outputs")
    return 0


if __name__ == "__main__":
    sys.exit(run("make cases", regenerate))
