"""main.py: how it reads, what it refuses, and how it behaves as a process."""

import codecs
import io
import os
import shutil
import signal
import subprocess
import sys
import tracemalloc
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from guess375 import KIT
from main import MAX_LINE_BYTES, MAX_N, InputError, read_values
from tests.conftest import old_python

FULL_WIDTH = str.maketrans("0123456789", "".join(map(chr, range(0xFF10, 0xFF1A))))
RANGE = "expected a whole number from 1 to 1000000000"


class Trickle(io.BytesIO):
    """Arrives a few bytes at a time, as a pipe may."""

    def __init__(self, data, step):
        super().__init__(data)
        self.step = step

    def readinto(self, buffer):
        return super().readinto(buffer[: self.step])


def pipe_of(data, step=1 << 16):
    return io.BufferedReader(Trickle(data, step))


def read(data, step=1 << 16):
    try:
        return list(read_values(pipe_of(data, step)))
    except InputError as error:
        return str(error)


spellings = st.sampled_from(["{}", "+{}", "00{}", "n = {}", "N={}", "Input: n = {}", "INPUT:n ={}"])
gaps = st.sampled_from([" ", "\t", "\xa0", "\n", "\r\n", "\r", "\n\n", " \r\n\t\r\n"])
encodings = st.sampled_from(
    [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be")]
)


@given(
    st.lists(st.tuples(st.integers(1, MAX_N), spellings, st.booleans(), gaps), min_size=1),
    encodings,
    st.booleans(),
    st.integers(1, 9),
)
def test_every_spelling_reads_the_same(items, encoding, trimmed, step):
    text = "".join(
        spelling.format(n).translate(FULL_WIDTH if wide else {}) + gap
        for n, spelling, wide, gap in items
    )
    mark, codec = encoding
    data = (mark + (text.rstrip() if trimmed else text)).encode(codec)
    assert read(data, step) == [item[0] for item in items]


@given(st.sampled_from([b"", codecs.BOM_UTF16_LE]), st.binary(), st.integers(1, 5))
def test_any_bytes_give_values_or_one_printable_line(mark, data, step):
    result = read(mark + data, step)
    if isinstance(result, str):
        assert result.startswith("line ") and result.isprintable()
    else:
        assert result and all(1 <= n <= MAX_N for n in result)


def test_leading_zeros_in_every_script():
    zeros = [code for code in range(sys.maxunicode) if unicodedata.decimal(chr(code), None) == 0]
    assert len(zeros) > 60
    for zero in zeros:
        assert read((chr(zero) * 30 + chr(zero + 7) + chr(zero)).encode()) == [70], hex(zero)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_joined_files_have_a_bom_each(encoding):
    assert read(b"".join(text.encode(encoding) for text in ("1\n", "2\r\n", "3"))) == [1, 2, 3]


@pytest.mark.parametrize("step", [1, 100])
@pytest.mark.parametrize("ending", [b"\n", b"\r\n", b"\r"])
def test_line_numbers(ending, step):
    assert read(ending.join([b"1", b"", b"2", b"x"]), step) == f"line 4: got 'x', {RANGE}"


@pytest.mark.parametrize(
    "word",
    [
        "abc",
        "10.5",
        "1,000",
        "1_0",
        "1e2",
        "0",
        "-3",
        "++1",
        "+",
        "1000000001",
        "\xb2",
        "n=",
        "x=1",
        "Output:16",
    ],
)
def test_bad_words(word):
    assert read(word.encode()) == f"line 1: got '{word}', {RANGE}"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", f"line 1: got no input, {RANGE}"),
        (b" \n\n", f"line 1: got no input, {RANGE}"),
        (b"9" * 5000, f"line 1: got '{'9' * 20}...', {RANGE}"),
        (b"n = abc", f"line 1: got 'abc', {RANGE}"),
        (b"\x1b[2J", "got '\\x1b[2J'"),
        (b"1\n1\x80", f"line 2: got '1\\x80', {RANGE} in UTF-8"),
        ("10".encode("utf-16-le"), "UTF-16 with a BOM"),
        ("10".encode("utf-16")[:-1], "line 1: got '1\\x"),
    ],
    ids=range(8),
)
def test_messages(data, message):
    assert message in read(data)


def test_limits():
    assert read(b"1000000000") == [MAX_N]
    assert read(b"7".rjust(MAX_LINE_BYTES, b"0") + b"\r\n") == [7]
    assert "at most 1 MiB" in read(b"7".rjust(MAX_LINE_BYTES + 1) + b"\n")
    assert "at most 1 MiB" in read(("\xa0" * (MAX_LINE_BYTES // 2) + "7").encode())


def test_an_endless_line_is_refused_at_the_limit():
    class Endless(io.BytesIO):
        def readinto(self, buffer):
            assert self.tell() < 2 * MAX_LINE_BYTES
            return super().readinto(buffer)

    with pytest.raises(InputError, match="at most 1 MiB"):
        next(read_values(io.BufferedReader(Endless(b"1 " * 4 * MAX_LINE_BYTES))))


def test_memory_does_not_grow_with_the_lines():
    def peak(lines):
        stream = pipe_of(b"10\n" * lines, 4096)
        tracemalloc.start()
        try:
            assert sum(read_values(stream)) == 10 * lines
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(50_000) < 2 * peak(5000)


def test_answers_and_nothing_else(python):
    assert python("main.py", stdin="10\n1 2\n") == (0, "16\n0\n1\n", "")


def test_the_largest_n_is_answered(python):
    code, out, _ = python("main.py", stdin=str(MAX_N))
    assert code == 0 and 20 * MAX_N < int(out) < 29 * MAX_N  # between facts 3 and 2


def test_answers_before_a_bad_value_stay(python):
    error = f"main.py: line 2: got 'abc', {RANGE}\n"
    assert python("main.py", stdin="10\nabc\n2\n") == (2, "16\n", error)


def test_arguments(python):
    code, out, err = python("main.py", "--help")
    assert (code, err) == (0, "") and "stdin" in out and "class Solution or a module" in out
    code, out, err = python("main.py", "10")
    assert (code, out) == (2, "") and "stdin" in err and err.count("\n") == 1


def test_copied_beside_a_users_solution_it_solves_each_n_once(python, write, tmp_path):
    shutil.copy(KIT / "main.py", tmp_path)
    write(
        "solution.py",
        "class Solution:\n"
        "    calls = 0\n"
        "    def getMoneyAmount(self, n):\n"
        "        Solution.calls += 1\n"
        "        return Solution.calls\n",
    )
    assert python(tmp_path / "main.py", stdin="5 6 5 7") == (0, "1\n2\n1\n3\n", "")


def test_a_solutions_own_prints_go_to_stderr(python, write, tmp_path):
    shutil.copy(KIT / "main.py", tmp_path)
    write(
        "solution.py", "print('a')\nclass Solution:\n getMoneyAmount = lambda _, n: print('b') or n"
    )
    assert python(tmp_path / "main.py", stdin="5") == (0, "5\n", "a\nb\n")


@pytest.mark.parametrize(
    ("source", "code", "said"),
    [
        ("", 2, "no class Solution"),
        ("import no_such_module", 2, "No module named"),
        ("class Solution(", 1, "SyntaxError"),
        ("# @leet start\n\nopen('missing')\n# @leet end", 1, 'solution.py", line 3'),
        ("raise ValueError('\\x1b[2J')", 1, "ValueError: \\x1b[2J"),
        ("class Solution: getMoneyAmount = lambda _, n: inf", 1, "type float, not an int"),
        ("open(0).read()", 1, "reads stdin while it loads"),
    ],
)
def test_a_solution_that_fails(python, write, tmp_path, source, code, said):
    shutil.copy(KIT / "main.py", tmp_path)
    write("solution.py", source)
    write("random.py", "raise SystemExit('not the module that the header means')")
    got, out, err = python(tmp_path / "main.py", stdin="5")
    assert (got, out) == (code, "") and said in err and "main.py" not in err


@pytest.mark.parametrize("end", ["", "class Solution: ...", "1 / 0"])
def test_a_script_that_reads_in_a_thread_gets_one_message(python, write, tmp_path, end):
    shutil.copy(KIT / "main.py", tmp_path)
    script = "import threading, time\ndef main(): time.sleep(0.1); input()\n"
    write("solution.py", f"{script}threading.Thread(target=main).start()\n{end}")
    code, out, err = python("main.py", stdin="10", cwd=tmp_path)
    assert (code, out) == (1, "") and err.startswith("The file reads stdin while it loads")
    assert err.endswith("before you submit.\n") and err.count("\n") == 2


@pytest.mark.skipif(os.name == "nt", reason="a POSIX shell")
def test_a_closed_stdin_is_empty():
    command = ["sh", "-c", '"$0" main.py <&-', sys.executable]
    done = subprocess.run(command, cwd=KIT, capture_output=True)
    assert done.returncode == 2 and b"got no input" in done.stderr


def test_copied_alone_it_says_what_is_missing(python, tmp_path):
    shutil.copy(KIT / "main.py", tmp_path)
    code, _, err = python(tmp_path / "main.py", stdin="5")
    assert code == 2 and "solution.py" in err and err.count("\n") == 1


@pytest.fixture
def running():
    pipe = subprocess.PIPE
    command = [sys.executable, "-E", KIT / "main.py"]  # -E: buffered, whatever the environment
    with subprocess.Popen(command, bufsize=0, stdin=pipe, stdout=pipe, stderr=pipe) as process:
        yield process
        process.kill()


def exchange(process, line):
    process.stdin.write(line)
    return process.stdout.readline().strip()


def test_each_answer_comes_as_its_line_ends(running):
    assert [exchange(running, line) for line in (b"2\n", b"10\r\n")] == [b"1", b"16"]
    assert exchange(running, b"3\r4") == b"2"  # a lone CR is known by what follows it


@pytest.mark.skipif(os.name == "nt", reason="POSIX signals")
def test_ctrl_c(running):
    exchange(running, b"2\n")
    running.send_signal(signal.SIGINT)
    assert (running.wait(), running.stderr.read()) == (130, b"")


@pytest.mark.skipif(os.name == "nt", reason="POSIX pipes")
def test_closed_pipe(running):
    running.stdout.close()
    running.stdin.write(b"2\n")
    assert (running.wait(), running.stderr.read()) == (141, b"")


def test_a_terminal_gets_a_hint(terminal):
    screen = terminal("main.py", typed=b"10\n\x04")
    assert screen.count("Type n") == 1 and screen.endswith("16\r\n")
    assert "got no input" in terminal("main.py", typed=b"\x04")


def test_its_own_imports_do_not_include_ast(python):
    _, out, _ = python("-S", "-c", "import main, sys; print(*sys.modules)")
    assert "main" in out.split() and "ast" not in out.split()


def test_python_3_9():
    python = old_python("3.9")

    def run(*arguments):
        done = subprocess.run(
            [python, *arguments], input="n = 10", capture_output=True, text=True, cwd=KIT
        )
        return done.returncode, done.stdout, done.stderr

    assert run("main.py") == (0, "16\n", "")
    code, _, err = run("-m", "guess375", "explain", "4")
    assert code == 2 and "needs Python 3.10" in err and err.count("\n") == 1
