"""The type check of `make test`: mypy on what LeetCode would run of solution.py.

It fails on types and on undefined names, and on nothing else. The file as written goes first, so no
rewriting of ours can fail what mypy accepts.
"""

import ast
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path

from guess375 import KIT
from guess375.judge.run.process import PLAIN_OUTPUT
from guess375.judge.run.temporary import writing_temporary_files
from guess375.judge.syntax import UNPARSABLE, statements
from main import InputError, read_source, submitted
from tools.make_test.checked_copy import SOLUTION, Files, as_written, lenient
from tools.make_test.false_alarms import true_errors
from tools.make_test.replaced import SUFFIX

# Nothing has to be annotated, but every body is checked.
MYPY = (
    "mypy --config-file= --check-untyped-defs --ignore-missing-imports --no-error-summary "
    "--no-color-output --disable-error-code=var-annotated --disable-error-code=empty-body"
)
SCRATCH = "guess375-types-"
CACHE = KIT / ".mypy_cache" / "test"
NOT_THE_USERS = {"main", "solution", *sys.stdlib_module_names}  # a bisect.py hides no module
MEND = (
    "LeetCode checks no types, nor names in code that never runs. To pass here too, mend each\n"
    "line named, or put `# type: ignore` on it, before any comment."
)


def check(whole_file: str) -> list[str]:
    """mypy's complaints, of the lenient copy if it has any of the file as written."""
    files = _with_its_modules(submitted(whole_file))
    if complaints := _mypy(as_written(files)):
        with suppress(*UNPARSABLE):  # not valid Python, or nested too deeply for us
            return _mypy(lenient(files))
    return complaints


def _with_its_modules(solution: str) -> Files:
    """The solution, the user's modules that it imports, theirs in turn, and no practice file."""
    files = {SOLUTION: solution}
    pending = [solution]
    for source in pending:  # grows as we go
        for path in _imported_files(source):
            if (name := path.relative_to(KIT)) not in files:
                files[name] = read_source(path)
                pending.append(files[name])
    return files


def _imported_files(source: str) -> Iterator[Path]:
    modules = []
    for node in (node for statement in statements(source) for node in ast.walk(statement)):
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            modules.append(node.module)
    for name in {module.partition(".")[0] for module in modules} - NOT_THE_USERS:
        yield from filter(Path.is_file, (KIT / f"{name}.py", *KIT.glob(f"{name}/**/*.py")))


def _mypy(files: Files) -> list[str]:
    # The full paths are new each time. Otherwise the cache would trust a file's size and time.
    with ExitStack() as stack:
        with writing_temporary_files():
            scratch = stack.enter_context(tempfile.TemporaryDirectory(prefix=SCRATCH))
            folder = Path(scratch).resolve()
            for path, source in files.items():
                (folder / path).parent.mkdir(parents=True, exist_ok=True)
                (folder / path).write_text(source, "utf-8-sig")  # the BOM overrules a coding line
            checked = [shutil.copy(KIT / "main.py", folder), folder / SOLUTION]
        done = subprocess.run(
            [sys.executable, "-m", *MYPY.split(), f"--cache-dir={CACHE}", *checked],
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            cwd=folder,
            env={**os.environ, **PLAIN_OUTPUT},
        )
    if not done.returncode:
        return []
    if ": error: " not in done.stdout or "INTERNAL ERROR" in done.stdout + done.stderr:
        *_, last = [f"exit code {done.returncode}", *done.stderr.strip().splitlines()]
        raise InputError(f"mypy itself failed, so no types were checked: {last}")
    # An error that comes from the cache has the folder of an earlier run.
    return true_errors(re.sub(rf"(?m)^.*{SCRATCH}\w+[/\\]|{SUFFIX}\d+", "", done.stdout))
