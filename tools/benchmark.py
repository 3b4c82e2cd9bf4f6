"""Time every approach side by side and check the speed targets. Exits 1 if one is missed.

Each time is the best of several rounds. The things compared take turns within a
round, so that a busy moment on the machine hits them alike.
"""

import os
import platform
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from itertools import pairwise

import solution
from guess375 import KIT
from guess375.judge.verdicts import Limits
from guess375.submissions.accepted import bottom_up_table, memoized_recursion, monotone_deque
from guess375.submissions.time_limit_exceeded import plain_recursion
from guess375.sweep import MAX_SWEEP_N, sweep

Job = Callable[[], object]
Target = tuple[str, float, str, float]  # what, the figure, "<=" or ">=", the goal

APPROACHES = {  # with the largest n that is worth the wait
    "plain recursion": (plain_recursion, 12),
    "memoized recursion": (memoized_recursion, 200),
    "bottom-up table": (bottom_up_table, 200),
    "monotone deque": (monotone_deque, 1000),
    "solution.py": (solution, 1000),
}
NEAR_THE_LIMIT = (1_000_000, 999_999, 987_654, 950_000, 917_504, 900_001)


def solve(name: str, n: int) -> Job:
    return lambda: APPROACHES[name][0].Solution().getMoneyAmount(n)


ours, deque = partial(solve, "solution.py"), partial(solve, "monotone deque")


def race(*jobs: Job, rounds: int) -> list[float]:
    """The best time of each job, in seconds. A quick job repeats for 10 ms a round."""
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(rounds):
        for job, found in zip(jobs, times, strict=True):
            until = time.perf_counter() + 0.01
            while (began := time.perf_counter()) < until:
                job()
                found.append(time.perf_counter() - began)
    return [min(found) for found in times]


def peak_mb(job: Job) -> float:
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def approaches() -> list[Target]:
    print(f"\n{'n':>6}  {'approach':<20}{'ms':>10}{'deque / it':>12}{'peak MB':>10}")
    times: dict[int, dict[str, float]] = {}
    for n in (12, 100, 200, 1000):
        jobs = {name: solve(name, n) for name, (_, most) in APPROACHES.items() if n <= most}
        times[n] = dict(zip(jobs, race(*jobs.values(), rounds=3), strict=True))
        for name, seconds in times[n].items():
            ratio = times[n]["monotone deque"] / seconds
            peak = peak_mb(jobs[name])
            print(f"{n:6}  {name:<20}{1000 * seconds:10.3f}{ratio:12.3g}{peak:10.4f}", flush=True)
    # The work of solution.py varies from one n to the next, so take ten of them.
    near = race(*(job(n) for n in range(191, 201) for job in (deque, ours)), rounds=10)
    memoized = times[200]["memoized recursion"]
    return [
        ("deque / solution.py, n = 191..200", sum(near[::2]) / sum(near[1::2]), ">=", 60),
        ("default time limit / memoized, n = 200", Limits().seconds / memoized, ">=", 2),
    ]


def growth() -> list[Target]:
    sizes = [10**power for power in range(3, 10)]
    times = race(*map(ours, sizes), rounds=5)
    steps = [later / earlier for earlier, later in pairwise(times)]
    print(f"\n{'solution.py, n':>14}{'ms':>10}{'growth':>8}{'peak MB':>10}")
    for n, seconds, step in zip(sizes, times, ["", *(f"{s:.1f}" for s in steps)], strict=True):
        print(f"{n:14,}{1000 * seconds:10.2f}{step:>8}{peak_mb(ours(n)):10.2f}", flush=True)
    baseline, *near = race(deque(1000), *map(ours, NEAR_THE_LIMIT), rounds=5)
    peak = max(peak_mb(ours(n)) for n in NEAR_THE_LIMIT)
    far = race(*(ours(1000 * n) for n in NEAR_THE_LIMIT), rounds=2)
    return [
        ("worst of 6 n near 10^6 / deque, n = 1,000", max(near) / baseline, "<=", 1),
        ("worst of 6 n near 10^6, peak MB", peak, "<=", 50),
        ("worst growth for 10 times n, 10^3 to 10^6", max(steps[:3]), "<=", 10),
        ("worst of 6 n near 10^9, seconds", max(far), "<=", 1),
    ]


def every_n() -> list[Target]:
    def swept(limit: int) -> Job:
        return lambda: sum(sweep(limit))

    sizes = (200_000, MAX_SWEEP_N // 10, MAX_SWEEP_N)
    baseline, euler, tenth, whole = race(deque(1000), *map(swept, sizes), rounds=7)
    print(f"\nThe sweep takes {euler:.2f} s to 200,000 and {whole:.2f} s to {MAX_SWEEP_N:,}.")
    return [
        ("sweep to 200,000 / deque, n = 1,000", euler / baseline, "<=", 1.5),
        ("sweep to 10^6 / sweep to 10^5", whole / tenth, "<=", 12),
        ("sweep to 10^6, peak MB", peak_mb(swept(MAX_SWEEP_N)), "<=", 200),
    ]


def commands(bytecode: str) -> list[Target]:
    # Let Python keep compiled modules, as it does by default, but outside the checkout.
    environment = {**os.environ, "PYTHONPYCACHEPREFIX": bytecode, "PYTHONDONTWRITEBYTECODE": ""}

    def run(*command: str, stdin: bytes = b"", code: int = 0) -> Job:
        def job() -> None:
            done = subprocess.run(
                command, input=stdin, capture_output=True, cwd=KIT, env=environment
            )
            if done.returncode != code:
                sys.exit(f"{' '.join(command)} failed:\n{(done.stdout + done.stderr).decode()}")

        return job

    kit = partial(run, sys.executable, "-m", "guess375")
    bare, piped, judged, diagnosed, explained, moved = race(
        run(sys.executable, "-c", ""),
        run(sys.executable, "main.py", stdin=b"200\n"),
        kit("judge", "solution.py"),
        kit("judge", "guess375/submissions/wrong_answer/stops_at_first_rise.py", code=1),
        kit("explain", "1000"),
        kit("play", "1000", stdin=b"hint\n500\n", code=1),
        rounds=20,
    )
    print(f"\nA bare interpreter starts in {1000 * bare:.1f} ms.")
    return [
        ("echo 200 | main.py / bare start", piped / bare, "<=", 4),
        ("judge solution.py / bare start", judged / bare, "<=", 33),
        ("judge and explain a WA at n = 20, seconds", diagnosed, "<=", 1),
        ("explain 1000, seconds", explained, "<=", 0.5),
        ("play 1000, start, hint and move, seconds", moved, "<=", 0.5),
    ]


def benchmark() -> int:
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
    with tempfile.TemporaryDirectory() as bytecode:
        targets = [*approaches(), *growth(), *every_n(), *commands(bytecode)]
    print()
    missed = False
    for what, figure, relation, goal in targets:
        met = figure >= goal if relation == ">=" else figure <= goal
        missed |= not met
        print(f"{what:<44}{figure:8.2f}  {relation} {goal:<5g}{'met' if met else 'MISSED'}")
    return int(missed)


if __name__ == "__main__":
    sys.exit(benchmark())
