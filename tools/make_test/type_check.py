"""The type check of `make test`: mypy on what LeetCode would run of solution.py.

It fails on types and on misspelt names, and on nothing else.
"""

import ast
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from guess375 import KIT
from guess375.judge.run.process import PLAIN_OUTPUT
from guess375.judge.syntax import statements
from main import submitted
from tools.make_test.checked_copy import checked_copy, with_int_infinities
from tools.make_test.replaced import SUFFIX

# Nothing has to be annotated, but every body is checked.
MYPY = (
    "mypy --config-file= --check-untyped-defs --ignore-missing-imports --allow-redefinition "
    "--no-error-summary --no-color-output"
)
ALLOWED = ("var-annotated", "empty-body", "no-redef", "method-assign", "name-match")  # error codes
CACHE = KIT / ".mypy_cache" / "test"
SOLUTION = Path("solution.py")
NOT_THE_USERS = {"main", "solution", *sys.stdlib_module_names}  # a bisect.py hides no module
NOT_ABOUT_TYPES = (
    r"^\S+: note: ",  # such as the list of overloads
    "error: All conditional function variants",  # as in a stand-in under `except ImportError`
    "error: Unsupported class scoped import",
    'error: "self" parameter missing',  # as in a helper that is called as Solution.pay(1, n)
)
ADVICE = (
    "LeetCode checks no types. To pass here too, annotate the variable where it is made, as in",
    "`memo: List[Any] = ...`, or put `# type: ignore` on each line named, before any comment.",
)

Files = dict[Path, bytes]  # by their paths below the kit's folder


def complaints(whole_file: bytes) -> list[str]:
    """What mypy objects to. Empty if the check passes."""
    files = _with_its_modules(_as_utf8(submitted(whole_file)))
    with_ints = {path: with_int_infinities(source) for path, source in files.items()}
    found = _check(with_ints)
    if found and with_ints != files:  # infinity may be meant as the float that it is
        return _check(files) and found
    return found


def _as_utf8(source: bytes) -> bytes:
    return source.decode("utf-8-sig", "backslashreplace").encode()


def _with_its_modules(solution: bytes) -> Files:
    """The solution, the user's modules that it imports, theirs in turn, and no practice file."""
    files, pending = {SOLUTION: solution}, [solution]
    for source in pending:  # grows as we go
        for path in _imported_files(source):
            if (name := path.relative_to(KIT)) not in files:
                files[name] = _as_utf8(path.read_bytes())
                pending.append(files[name])
    return files


def _imported_files(source: bytes) -> Iterator[Path]:
    modules = []
    for node in (node for statement in statements(source) for node in ast.walk(statement)):
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            modules.append(node.module)
    for name in {module.partition(".")[0] for module in modules} - NOT_THE_USERS:
        yield from filter(Path.is_file, (KIT / f"{name}.py", *KIT.glob(f"{name}/**/*.py")))


def _check(files: Files) -> list[str]:
    copy, declared = checked_copy(files[SOLUTION])
    early = [rf'^solution.*"{name}" is used before definition' for name in declared]  # as ours are
    noise = re.compile("|".join([*NOT_ABOUT_TYPES, *early]))
    lines = [line for line in _mypy({**files, SOLUTION: copy}) if not noise.search(line)]
    return [re.sub(rf"{SUFFIX}\d+", "", line) for line in lines]


def _mypy(files: Files) -> list[str]:
    # The full paths are new each time. Otherwise the cache would trust a file's size and time.
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch).resolve()
        for path, source in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(source)
        checked = [shutil.copy(KIT / "main.py", folder), folder / SOLUTION]
        allowed = [f"--disable-error-code={code}" for code in ALLOWED]
        done = subprocess.run(
            [sys.executable, "-m", *MYPY.split(), *allowed, f"--cache-dir={CACHE}", *checked],
            capture_output=True,
            cwd=folder,
            env={**os.environ, **PLAIN_OUTPUT},
        )
    if not done.returncode:
        return []
    said = (done.stdout + done.stderr).decode(errors="replace").splitlines() or ["mypy crashed"]
    return [re.sub(r"^.*?solution\.py:", "solution.py:", line) for line in said]
