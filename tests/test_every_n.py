"""A pass means right for all 200 n, from `make test` and from the judge, which ask alike."""

import re
import sys

import pytest

from guess375.judge.cases import Case
from guess375.judge.grade import Asked, Result, Tally
from guess375.judge.notes import notes
from guess375.judge.run.attempts import File, LeetCodeFile
from guess375.judge.verdicts import Limits, Outcome, Verdict
from guess375.judge.why.leaks import leaks
from tests.conftest import FUNCTION, TABLE, changed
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


NOTES_EACH_N = "seen.append(n); print(len(seen), n, file=open('asked', 'a'))"


def processes(folder):
    """The n that each process was asked, as NOTES_EACH_N wrote them down."""
    found = []
    for line in (folder / "asked").read_text().splitlines():
        count, n = map(int, line.split())
        if count == 1:
            found.append([])
        found[-1].append(n)
    return found


@pytest.mark.parametrize(
    ("cases", "repeats"), [([1, 5, 7, 200], [1, 200]), ([3, 9], [3])], ids=["with 200", "without"]
)
def test_both_ask_a_class_in_three_processes(both, keep_cases, knows, clone, cases, repeats):
    keep_cases(*cases)
    for code, out in both(knows(NOTES_EACH_N)):
        assert code == 0 and out.endswith(PASSED)
    extra = [n for n in range(1, 201) if n not in cases]
    run = [cases + repeats, [200], [*extra, *range(60, 0, -1)]]
    assert processes(clone) == [*([n] for n in cases), *run, *run]


@pytest.mark.parametrize(
    ("options", "count"), [("--n 1..200", 1), ("--cases cases", 1), ("--cases cases --all", 3)]
)
def test_all_200_n_are_claimed_only_after_all_three(
    guess375, write, keep_cases, knows, clone, options, count
):
    keep_cases(*range(1, 201))
    _, out, _ = guess375("judge", write("a.py", knows(NOTES_EACH_N)), *options.split(), cwd=clone)
    assert len(processes(clone)) == count
    assert out.endswith(PASSED if count == 3 else "AC (accepted) on 200 of 200 cases.\n")


GROWS = """\
class Solution:
    size, dp = 30, [[0] * 30 for _ in range(30)]
    def getMoneyAmount(self, n):
        if n >= Solution.size:
            Solution.size = 2 * n
            Solution.dp = [[0] * Solution.size for _ in range(Solution.size)]
        self.dp[1][n] = KNOWN[n]
        return self.dp[1][n]
"""


@pytest.mark.parametrize(
    ("slip", "n", "last"),
    [
        (("n >=", "n >"), 30, "It fails on n = 30."),
        (("= 2 * n", "+= 50"), 200, "To see why: make judge"),
    ],
    ids=["one late", "too little"],
)
def test_a_table_that_has_grown_hides_no_fault(both, keep_cases, table, slip, n, last):
    keep_cases(1, 25, 45, 77, 120, 160, 200)
    ours, judges = both(f"KNOWN = {table[1]}\n{changed(GROWS, *slip)}")
    for code, out in (ours, judges):
        assert code == 1 and "IndexError" in out and "leaking" not in out, out
    assert last in ours[1].splitlines()[-1] and f"RE (runtime error) on n = {n}\n" in judges[1]
    assert judges[1].endswith(f"It fails on n = {n}{', when asked alone' * (n == 200)}.\n")


def test_a_fault_that_only_falling_n_show(both, keep_cases, knows):
    keep_cases(1, 10)
    for code, out in both(knows("seen.append(n); n += seen[-2:] == [42, 41]")):
        assert code == 1 and "State is leaking" in out, out
        assert out.splitlines()[-1].startswith("It fails on n = 41, when asked again.")


def test_when_it_was_asked_is_said_only_if_true_of_each_failure(guess375, write, knows):
    source = knows("seen.append(n); n -= n == 21 or seen == [200]")
    _, out, _ = guess375("judge", write("a.py", source), "--keep-going")
    assert out.endswith("\nIt fails on n = 21, 200.\n")


@pytest.mark.parametrize(
    ("later", "outcome", "is_a_leak"),
    [
        ("n += 1", Outcome("18"), True),
        ("n += 1", Outcome("21"), False),
        ("1 / 0", Outcome(failure=Verdict.RE), True),
        ("1 / 0", Outcome(failure=Verdict.TLE), False),
    ],
)
def test_a_leak_fails_alike_when_it_is_replayed(write, knows, later, outcome, is_a_leak):
    source = knows(f"seen.append(n)\n        if len(seen) > 1: {later}")
    attempt = LeetCodeFile(File(write("a.py", source)), Limits(30))
    assert leaks(attempt, Result(Case(10, 16, ""), outcome, earlier=[2])) == is_a_leak


def test_a_failure_of_an_earlier_n_in_the_replay_is_no_leak(write, knows):
    attempt = LeetCodeFile(File(write("a.py", knows("while n == 2: pass"))), Limits(1))
    assert not leaks(attempt, Result(Case(10, 16, ""), Outcome(failure=Verdict.TLE), earlier=[2]))


def test_a_leak_is_replayed_with_the_calls_of_its_own_process(guess375, write, knows):
    source = knows("seen.append(n); n += n == 22 and seen[0] == 21")
    _, out, _ = guess375("judge", write("a.py", source))
    assert "on n = 22\n" in out and "State is leaking" in out


def test_an_n_that_has_failed_is_not_rechecked(guess375, write, knows):
    source = knows("n -= n in (7, 21, 200)")
    _, out, _ = guess375("judge", write("a.py", source), "--keep-going")
    assert re.findall(r"WA .* on n = (\d+)", out) == ["7", "200", "21"]


@pytest.mark.parametrize(
    ("earlier", "unlucky"),
    [([2], []), ([2, 10], []), ([2], [2]), ([2], [2, 4, 6]), ([2], [1, 2, 3, 4])],
    ids=["once", "when asked again", "twice", "four times", "alone too"],
)
def test_a_failure_by_chance_is_no_leak(write, knows, tmp_path, earlier, unlucky):
    """The calls for n = 10 are counted in a file, and the unlucky ones go wrong."""
    counter = f"open({str(tmp_path / 'count')!r}, 'ab', 0)"
    source = knows(f"n += n == 10 and {counter}.write(b'x') and {counter}.tell() in {unlucky}")
    attempt = LeetCodeFile(File(write("a.py", source)), Limits(30))
    asked = Asked.AGAIN if 10 in earlier else Asked.AS_A_CASE
    assert not leaks(attempt, Result(Case(10, 16, ""), Outcome("18"), asked, earlier))
    assert (tmp_path / "count").exists()


def test_random_guesses_are_no_leak(guess375, write):
    source = changed(FUNCTION, "range(i, j + 1)", "random.sample(range(i, j + 1), j - i)")
    _, out, _ = guess375("judge", write("a.py", source))
    assert "WA (wrong answer)" in out and "leak" not in out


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
    assert code == fails and ("Not every n in 1..200 was asked." in out) != fails


def test_two_hundred_other_n_are_not_the_200(guess375):
    _, out, _ = guess375("judge", "solution.py", "--n", "201..400")
    assert out.endswith("AC (accepted) on 200 of 200 cases. Not every n in 1..200 was asked.\n")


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


def test_a_memory_error_that_builds_up_only_in_the_last_process_is_no_mle(guess375, write, knows):
    source = knows("seen.append(n); len(seen) < 90 or bytearray(2**60)")
    assert guess375("judge", write("a.py", source))[1].endswith(PASSED)


def test_the_times_are_those_of_the_cases_alone(guess375, write, knows):
    source = knows("if n == 21: __import__('time').sleep(2)")
    code, out, _ = guess375("judge", write("a.py", source))
    assert code == 0 and "Slowest: n = 21" not in out


@pytest.mark.parametrize(
    ("seconds", "asked", "name", "count"),
    [
        (8, Asked.AS_A_CASE, "mine", 1),
        (7, Asked.AS_A_CASE, "mine", 0),
        (8, Asked.AS_AN_EXTRA_N, "mine", 0),
        (8, Asked.AS_A_CASE, "", 0),
    ],
    ids=["slow", "quick", "extra n", "values of --n"],
)
def test_a_note_if_the_cases_take_over_15_seconds(seconds, asked, name, count):
    tally = Tally([Case(1, 0, name), Case(2, 1, name)])
    for case in tally.cases:
        tally.add(Result(case, Outcome(str(case.expected), seconds=seconds), asked))
    said = "Before you submit: the cases took 16 s in all, and LeetCode limits the total."
    assert list(notes("", tally)) == [said] * count
