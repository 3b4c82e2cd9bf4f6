"""The type check of `make test`: mypy on what LeetCode would run of solution.py.

It fails on types and on misspelt names, and on nothing else. The file as written goes first, so no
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
from contextlib import suppress
from itertools import chain, product
from pathlib import Path
from typing import NamedTuple

from guess375 import KIT
from guess375.judge.run.process import PLAIN_OUTPUT
from guess375.judge.syntax import UNPARSABLE, statements
from main import read_source, submitted
from tools.make_test.checked_copy import (
    SOLUTION,
    Files,
    as_written,
    lenient,
    with_int_infinities,
    with_untyped_variables,
)
from tools.make_test.replaced import SUFFIX

# Nothing has to be annotated, but every body is checked.
MYPY = (
    "mypy --config-file= --check-untyped-defs --ignore-missing-imports --no-error-summary "
    "--no-color-output --disable-error-code=var-annotated --disable-error-code=empty-body"
)
# As comments in the files, since other flags would make mypy's cache useless.
LENIENT = '\n# mypy: disable-error-code="no-redef, method-assign, name-match"'
RETYPING = "\n# mypy: allow-redefinition"  # passes `x = 1; x = ""`, but not a member `dp = None`
CACHE = KIT / ".mypy_cache" / "test"
NOT_THE_USERS = {"main", "solution", *sys.stdlib_module_names}  # a bisect.py hides no module
NOT_ABOUT_TYPES = (
    r"^\S+: note: ",  # such as the list of overloads
    "error: All conditional function variants",  # as in a stand-in under `except ImportError`
    "error: Unsupported class scoped import",
    "error: Type cannot be declared in assignment to non-self attribute",
    'error: "self" parameter missing',  # as in a helper that is called as Solution.pay(1, n)
)
ANNOTATE = (
    "LeetCode checks no types. To pass here too, annotate the variable where it is made, as in\n"
    "`memo: List[Any] = ...`, or put `# type: ignore` on each line named, before any comment."
)
MEND = (
    "LeetCode checks no types, nor names in code that never runs. To pass here too, mend each\n"
    "line named, or put `# type: ignore` on it, before any comment."
)


class Run(NamedTuple):
    files: Files  # as mypy got them
    complaints: list[str]  # empty if it passed


def check(whole_file: str) -> Run:
    """The first run of mypy that passes, or else the lenient one with the least to mend."""
    files = _with_its_modules(submitted(whole_file))
    with_ints = {path: with_int_infinities(source) for path, source in files.items()}
    # Infinity is mostly meant as an int, but may be meant as the float that it is.
    versions = [files] if with_ints == files else [with_ints, files]
    failed = []
    for copy in chain(map(as_written, versions), _lenient_copies(versions)):
        if not (run := Run(copy, _mypy(copy))).complaints:
            return run
        failed.append(run)
    return min(failed[len(versions) :] or failed, key=lambda run: len(run.complaints))


def _lenient_copies(versions: list[Files]) -> Iterator[Files]:
    """None of a file that is not valid Python, or that is nested too deeply for us."""
    for version, settings in product(versions, (LENIENT + RETYPING, LENIENT)):
        with suppress(*UNPARSABLE):
            yield {path: source + settings for path, source in lenient(version).items()}


def advice(failed: Run) -> str:
    """To annotate only if mypy has less to say once the variables have no types."""
    untyped = failed.files | {SOLUTION: with_untyped_variables(failed.files[SOLUTION])}
    return ANNOTATE if len(_mypy(untyped)) < len(failed.complaints) else MEND


def _with_its_modules(solution: str) -> Files:
    """The solution, the user's modules that it imports, theirs in turn, and no practice file."""
    files, pending = {SOLUTION: solution}, [solution]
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
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch).resolve()
        for path, source in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(source, "utf-8-sig")  # the BOM overrules a coding line
        checked = [shutil.copy(KIT / "main.py", folder), folder / SOLUTION]
        done = subprocess.run(
            [sys.executable, "-m", *MYPY.split(), f"--cache-dir={CACHE}", *checked],
            capture_output=True,
            cwd=folder,
            env={**os.environ, **PLAIN_OUTPUT},
        )
    if not done.returncode:
        return []
    said = (done.stdout + done.stderr).decode(errors="replace").splitlines() or ["mypy crashed"]
    said = [re.sub(r"^.*?solution\.py:", "solution.py:", line) for line in said]
    about_types = [line for line in said if not re.search("|".join(NOT_ABOUT_TYPES), line)]
    return [re.sub(rf"{SUFFIX}\d+", "", line) for line in about_types]
