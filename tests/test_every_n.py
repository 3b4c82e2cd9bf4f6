"""A pass means right for all 200 n, from `make test` and from the judge, which ask alike."""

import sys

import pytest

from guess375.judge.cases import Case
from guess375.judge.grade import Result, Tally
from guess375.judge.notes import notes
from guess375.judge.verdicts import Outcome
from tests.conftest import TABLE, changed
from tools.mutation.styles import HEAD

PASSED = "AC (accepted) and right for all 200 n.\n"
# One cache for all n, so that these take a moment.
PRUNED = f"""\
@cache
def f(i, j):
    if i >= j:
        return 0
    best, worse = inf, 0
    for k in range(j - 1, (i + j) // 2 - 1, -1):
        cost = k + max(f(i, k - 1), f(k + 1, j))
        best, worse = (cost, 0) if cost <= best else (best, worse + 1)
    return best
{HEAD}\
        return f(1, n)
"""


@pytest.fixture
def knows(table):
    """A class that looks its answer up, after the given statement."""
    return lambda statement: f"seen = []\n{HEAD}        {statement}\n        return {table[1]}[n]"


@pytest.mark.parametrize(
    ("slip", "n", "said"),
    [
        (("range(j - 1,", "range(i + (j - i) * 7 // 8,"), 122, "first wrong range"),
        (("worse + 1)", "worse + 1)\n        if worse == 2: break"), 62, "first wrong range"),
    ],
    ids=["skips the top eighth", "stops after two worse"],
)
def test_a_search_that_is_wrong_only_between_the_cases(both, slip, n, said):
    ours, judges = both(changed(PRUNED, *slip))
    for code, out in (ours, judges):
        assert code == 1 and "Passed 54 of 54" in out and f"WA (wrong answer) on n = {n}" in out
        assert out.splitlines()[-1].startswith(f"It fails on n = {n}.")
    assert said in judges[1]


def test_the_range_is_named_far_below_the_failed_n(report):
    source = changed(TABLE, "range(i, j + 1)", "range((i + j) // 2, i + (j - i) * 7 // 8 + 1)")
    assert "the first wrong range is 9..20" in report(source, "--n", 122)


@pytest.mark.parametrize(
    "leak",
    [
        "if n <= len(seen): return seen[n - 1]\n        seen.append(f(1, n))",
        "if n in seen: return n\n        seen.append(n)",
    ],
    ids=["answers appended", "wrong when asked twice"],
)
def test_a_leak_is_found_by_both(both, keep_cases, leak):
    keep_cases(1, 2, 3, 10, 20)
    for code, out in both("seen = []\n" + changed(PRUNED, "return f", f"{leak}\n        return f")):
        assert code == 1 and "WA (wrong answer)" in out and "State is leaking" in out, out


def test_both_ask_the_cases_the_repeats_and_then_the_rest(both, keep_cases, knows, clone):
    keep_cases(1, 5, 7, 200)
    for code, out in both(knows("print(n, file=open('asked', 'a'))")):
        assert code == 0 and out.endswith(PASSED)
    run = [1, 5, 7, 200, 1, 200, *(n for n in range(2, 200) if n not in (5, 7))]
    assert (clone / "asked").read_text().split() == [*map(str, [1, 5, 7, 200, *run, *run])]


def test_the_cases_are_reported_before_the_extra_n_start(both, keep_cases, knows):
    keep_cases(1, 10)
    outs = [out for _, out in both(knows("if n == 2: os.kill(os.getppid(), 9); os._exit(0)"))]
    assert outs[0].endswith("Passed 2 of 2 cases. The type check passed.\n")
    assert outs[1].splitlines()[-1].startswith("Passed 2 of 2 cases. Total: ")


def test_a_script_is_asked_every_n_too(guess375, write, table):
    script = write("a.py", f"n = int(input())\nprint({table[1]}[n] + (n == 21))")
    code, out, _ = guess375("judge", script)
    assert code == 1 and out.endswith("\nIt fails on n = 21.\n")


@pytest.mark.parametrize(
    ("options", "fails"),
    [("--cases cases", 0), ("--only 0", 0), ("--n 1..10", 0), ("--cases cases --all", 1)],
)
def test_options_that_pick_the_questions(guess375, write, knows, options, fails):
    code, out, _ = guess375("judge", write("a.py", knows("assert n != 21")), *options.split())
    assert code == fails and ("which are not all 200 n" in out) != fails


@pytest.mark.skipif(sys.platform != "linux", reason="memory is measured only on Linux")
class TestMemory:
    def test_what_builds_up_within_the_cases_is_mle(self, both, keep_cases, knows):
        keep_cases(1, 2, 3)
        for code, out in both(knows("seen.append(b'x' * (200 << 20))")):
            assert code == 1 and "MLE (memory limit exceeded) on n = 3" in out

    @pytest.mark.parametrize(("at_21", "last"), [(1, PASSED), (200, "It fails on n = 21.\n")])
    def test_an_extra_n_is_asked_again_alone(self, guess375, write, knows, at_21, last):
        source = knows(f"seen.append(b'x' * (({at_21} if n == 21 else 1) << 20))")
        assert guess375("judge", write("a.py", source), "--memory-limit", 120)[1].endswith(last)


def test_the_times_are_those_of_the_cases_alone(guess375, write, knows):
    source = knows("if n == 21: __import__('time').sleep(2)")
    code, out, _ = guess375("judge", write("a.py", source))
    assert code == 0 and "Slowest: n = 21" not in out


@pytest.mark.parametrize(
    ("seconds", "extra", "count"), [(8, False, 1), (7, False, 0), (8, True, 0)]
)
def test_a_note_if_the_cases_take_over_15_seconds(seconds, extra, count):
    tally = Tally([Case(1, 0, "first"), Case(2, 1, "second")])
    for case in tally.cases:
        tally.add(Result(case, Outcome(str(case.expected), seconds=seconds), extra=extra))
    said = "Before you submit: the cases took 16 s in all, and LeetCode limits the total."
    assert list(notes("", tally)) == [said] * count
