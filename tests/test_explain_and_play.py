"""What `explain` and `play` print. The docs' examples pin the full text for N = 10."""

import os
import re
import signal
import subprocess
import sys

import pytest

from guess375 import KIT
from guess375.explain import explain


def numbers_in_tree(text):
    return sorted(int(k) for k in re.findall(r"(?:guess|it is) (\d+)(?: in \d| \*|\n)", text))


@pytest.mark.parametrize(
    ("lo", "hi"),
    [
        *((1, n) for n in (1, 2, 12, 13, 20, 21, 124, 200, 1000)),
        *((7, 7), (9, 20), (9, 21), (30, 49), (30, 50), (400, 1000), (989, 1000)),
    ],
)
def test_explain_fits_two_screens_and_says_what_it_left_out(lo, hi):
    text, n = explain(lo, hi, full=False), hi - lo + 1
    assert max(map(len, text.splitlines())) <= 80 and text.count("\n") <= 72
    assert ("lo\\hi" in text) == (n <= 12) and ("Left out" in text) == (n > 20)
    hidden = [int(count) for count in re.findall(r"Left out: (\d+)", text)] or [0, 0]
    assert len(numbers_in_tree(text)) + hidden[0] == n
    assert n == 1 or len(re.findall(r"\d \+ max", text)) + hidden[1] == n


@pytest.mark.parametrize(("asked", "lo"), [("200", 1), ("90..200", 90)])
def test_full_prints_every_number_and_first_guess(guess375, table, asked, lo):
    _, text, _ = guess375("explain", asked, "--full")
    assert text.startswith(f"It takes ${table[lo][200]} to be sure of finding a number in {lo}..")
    assert numbers_in_tree(text) == list(range(lo, 201)) and "Left out" not in text
    for k in range(lo, 201):
        assert f" {k} + max({table[lo][k - 1]}, {table[k + 1][200]}) = " in text


def test_the_table_of_a_range(table):
    head, *rows = explain(189, 200, full=False).splitlines()[-13:]
    assert head.split()[1:] == [str(hi) for hi in range(189, 201)]
    for lo, row in enumerate(rows, 189):
        assert list(map(int, row.split())) == [lo, *table[lo][lo:201]]
    assert explain(995, 1000, full=False).count("  995    0  995  996 1992 1994 1996\n") == 1


@pytest.mark.parametrize(("n", "best"), [(4, ["1", "3"]), (10, ["7"])])
def test_every_best_guess_is_marked(n, best):
    assert re.findall(r"(\d+) \+ max.* best", explain(1, n, full=False)) == best


@pytest.mark.parametrize(
    ("lo", "hi", "said"), [(1, 3, "$2: the same."), (1, 4, "$5: $1 more."), (5, 8, "$13: $1 more.")]
)
def test_what_binary_search_needs(lo, hi, said):
    assert f"midpoint, needs {said}" in explain(lo, hi, full=False)


@pytest.mark.parametrize(("lo", "hi"), [(1, 1), (1, 10), (1, 1000), (9, 20)])
def test_dot_is_a_tree_on_the_numbers(guess375, lo, hi):
    graph = guess375("explain", f"{lo}..{hi}", "--dot")[1].rstrip()
    assert graph.startswith("digraph") and graph.endswith("}")
    assert sorted(map(int, re.findall(r"^  (\d+) \[", graph, re.M))) == list(range(lo, hi + 1))
    edges = re.findall(r'(\d+) -> (\d+) \[label=" (\w+)', graph)
    assert len({child for _, child, _ in edges}) == len(edges) == hi - lo
    assert all((int(child) < int(parent)) == (reply == "lower") for parent, child, reply in edges)


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_where_boxes_cannot_be_drawn(guess375, encoding):
    code, out, _ = guess375("explain", "10", PYTHONIOENCODING=encoding)
    assert code == 0 and "`- higher" in out and "### best" in out
    code, out, _ = guess375("play", "1", stdin="\u2603\n1\n", PYTHONIOENCODING=encoding)
    assert code == 0 and "\\u2603" in out


@pytest.mark.parametrize(
    ("arguments", "typed", "code", "said"),
    [
        ("10", "7\n9\n8\n", 0, "You win with $0 left"),
        ("10", "7\r\n9\r\n8".encode("utf-16"), 0, "You win"),
        ("10", "x\n11\n\n7\n7\n9\n8\n", 0, "expected a whole number from 8 to 10"),
        ("1", "1\n", 0, "You win"),
        ("10 --secret 5", "5\n", 0, "You win with $16 left"),
        ("10", "7\n8\n9\n", 1, "guessing 8 in 8..10 with $9 left"),
        # 5 is not the best guess in 1..6, but the money covers it. The slip is 4.
        ("10 --secret 1", "7\n5\n4\n3\n", 1, "guessing 4 in 1..4 with $4 left"),
        ("10", "5\nHINT\n", 1, "you also need luck"),
        ("10", "7\n", 1, "Stopped"),
        ("10", "quit\n7\n9\n8\n", 1, "Stopped"),
    ],
)
def test_play(guess375, arguments, typed, code, said):
    result = guess375("play", *arguments.split(), stdin=typed)
    assert (result[0], result[2]) == (code, "") and said in result[1]


@pytest.mark.skipif(os.name == "nt", reason="POSIX signals")
def test_ctrl_c_ends_a_game():
    command, pipe = [sys.executable, "-m", "guess375", "play", "10"], subprocess.PIPE
    with subprocess.Popen(command, cwd=KIT, stdin=pipe, stdout=pipe, stderr=pipe) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read()) == (1, b"")


@pytest.mark.skipif(os.name == "nt", reason="POSIX pipes")
@pytest.mark.parametrize("name", ["explain", "play", "table"])
def test_a_reader_that_has_gone(name):
    read_end, write_end = os.pipe()
    os.close(read_end)
    command = [sys.executable, "-m", "guess375", name, "10"]
    done = subprocess.run(command, cwd=KIT, input=b"7\n", stdout=write_end, stderr=subprocess.PIPE)
    os.close(write_end)
    assert (done.returncode, done.stderr) == (141, b"")
