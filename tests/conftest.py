import compileall
import os
import shlex
import shutil
import signal
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hypothesis import settings

from guess375 import KIT
from guess375.submissions.accepted.bottom_up_table import Solution
from main import InputError
from tools.make_test import type_check
from tools.mutation.styles import HEAD, STYLES
from tools.shipped import require_our_solution

ANSWERS = {1: 0, 2: 1, 10: 16}  # LeetCode's examples
PYTHON = shlex.quote(sys.executable)
OUR_TOOLS = ("-o", "tools", f"TOOLS={PYTHON}")  # for make, in place of a new environment
RIGHT = f"{HEAD}        return {ANSWERS}[n]\n"
TABLE, FUNCTION = STYLES["table"].unwatched, STYLES["cached function"].unwatched
MEMO = STYLES["method with a table"].unwatched
HANGS_IF_OBSERVED = "while '<watcher>' in globals(): pass\n        "

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def changed(source, *pairs):
    """The source with each old text replaced by the new one after it."""
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    return source


def make_wheel(folder, name, files, needs=""):
    """Version 1 of a package. Its files are unpacked in order, after its metadata."""
    with zipfile.ZipFile(folder / f"{name}-1-py3-none-any.whl", "w") as wheel:
        metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n{needs}"
        wheel.writestr(f"{name}-1.dist-info/METADATA", metadata)
        wheel.writestr(f"{name}-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        for path, code in files.items():
            wheel.writestr(path, code)
        wheel.writestr(f"{name}-1.dist-info/RECORD", "")


def pytest_configure():
    try:
        require_our_solution()
    except InputError as error:
        raise pytest.UsageError(str(error)) from None
    # Once, before the workers start and copy the kit. Otherwise each copy would be compiled again.
    compileall.compile_file(KIT / "main.py", quiet=2)
    for name in ("guess375", "tools"):
        compileall.compile_dir(KIT / name, quiet=2)


@pytest.fixture(scope="session", autouse=True)
def ctrl_c_works():
    """A background job ignores SIGINT, and its children would too. A handler is not inherited."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session", autouse=True)
def mypy_cache(tmp_path_factory):
    """One for each of pytest's workers. A cold cache takes seconds to fill."""
    folder = tmp_path_factory.mktemp("mypy")
    type_check.CACHE = folder / type_check.CACHE.name
    return folder


def old_python(version):
    """From the PATH or from pyenv. macOS ships 3.9."""
    in_pyenv = Path.home().glob(f".pyenv/versions/{version}.*/bin/python")
    for path in (shutil.which(f"python{version}"), *in_pyenv):
        if path and subprocess.run([path, "-V"], capture_output=True).returncode == 0:
            return path
    pytest.skip(f"needs Python {version}")


@pytest.fixture(scope="session")
def table():
    """table[lo][hi] for 1 <= lo <= hi + 1 <= 201, by the textbook recurrence."""
    return Solution().table(200)


@pytest.fixture
def python():
    """Run Python as a user would, and return its exit code, stdout and stderr."""

    def run(*arguments, stdin=b"", cwd=KIT, executable=sys.executable, **environment):
        done = subprocess.run(
            [executable, *map(str, arguments)],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            capture_output=True,
            cwd=cwd,
            env={**os.environ, "PYTHONIOENCODING": "utf-8", **environment},
            timeout=40,
        )
        out, err = (data.decode().replace("\r\n", "\n") for data in (done.stdout, done.stderr))
        return done.returncode, out, err

    return run


@pytest.fixture
def guess375(python):
    return lambda *arguments, **options: python("-m", "guess375", *arguments, **options)


@pytest.fixture
def write(tmp_path):
    """Write a file, text or bytes, below the test's own folder."""

    def write(name, content) -> Path:
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def judge(guess375, write, tmp_path):
    """Judge some source on LeetCode's examples, and return the exit code and the report."""
    for n, answer in ANSWERS.items():
        write(f"cases/{n}.in", f"{n}\n")
        write(f"cases/{n}.out", f"{answer}\n")

    def run(source, *options):
        path = write("attempt.py", source)
        code, out, err = guess375("judge", path, "--cases", tmp_path / "cases", *options)
        assert err == ""
        return code, out

    return run


@pytest.fixture
def report(guess375, write):
    """The judge's report on some failing source, with patience for a busy machine."""

    def run(source, *options):
        path = write("attempt.py", source)
        code, out, err = guess375("judge", path, "--time-limit", "30", *options)
        assert (code, err) == (1, "") and out.count("\n") <= 16, out
        return out

    return run


@pytest.fixture
def clone(tmp_path, mypy_cache):
    """A copy of the kit in the test's own folder."""
    for name in ("guess375", "cases", "tools"):
        shutil.copytree(KIT / name, tmp_path / name)
    for name in ("main.py", "solution.py", "Makefile", "pyproject.toml"):
        shutil.copy(KIT / name, tmp_path)
    (tmp_path / ".mypy_cache").symlink_to(mypy_cache)
    return tmp_path


@pytest.fixture
def make(clone):
    """Run make in the copy, and return its exit code and all that it printed."""
    if os.name == "nt" or not shutil.which("make"):
        pytest.skip("needs make")

    def run(*arguments, **environment):
        done = subprocess.run(
            ["make", f"PYTHON={PYTHON}", *arguments],
            cwd=clone,
            env={"PATH": os.environ["PATH"], **environment},  # without an outer make's settings
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        return done.returncode, done.stdout

    return run


@pytest.fixture
def both(python, write, clone):
    """The exit code and output of what `make test` runs, but for mypy, and of the judge."""
    without_mypy = "import tools.make_test.__main__ as m; m.check = lambda source: []"
    make_test = ("-c", f"{without_mypy}; exit(m.run('make test', m.make_test))")

    def run(source, only="", users_python=sys.executable):
        write("solution.py", source)
        judge = ("-m", "guess375", "judge", "solution.py", "--time-limit", 30, "--only", only)
        ours = python(*make_test, cwd=clone, CASE=only, TIMEOUT="30", USERS_PYTHON=users_python)
        judges = python(*judge, cwd=clone, executable=users_python)
        return [(code, out + err) for code, out, err in (ours, judges)]

    return run


@pytest.fixture
def keep_cases(write, clone, table):
    """Leave the copy of the kit with cases for just these n."""

    def keep(*values):
        shutil.rmtree(clone / "cases")
        for n in values:
            write(f"cases/n{n}.in", str(n))
            write(f"cases/n{n}.out", str(table[1][n]))

    return keep


@pytest.fixture
def terminal():
    """Run Python on a pseudo-terminal, and return all that the screen received."""
    pty = pytest.importorskip("pty")

    def run(*arguments, typed=b"", **environment):
        ours, theirs = pty.openpty()
        with subprocess.Popen(
            [sys.executable, *arguments],
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            cwd=KIT,
            env={**os.environ, "TERM": "xterm", "NO_COLOR": "", **environment},
        ) as process:
            os.close(theirs)
            os.write(ours, typed)
            screen = b""
            try:
                while chunk := os.read(ours, 4096):
                    screen += chunk
            except OSError:  # how Linux reports that the other end has closed
                pass
            finally:
                os.close(ours)
                process.kill()
        return screen.decode()

    return run
