"""`make tools`: see to it that this Python has an environment with the pinned tools.

It can be stopped at any moment, and the next run goes on from there. With --where, only print the
path of that environment's interpreter.
"""

import os
import re
import subprocess
import sys
import tempfile
import zlib
from pathlib import Path

from guess375 import KIT
from guess375.judge.run.stopping import stoppable
from main import InputError, printable, run

PINS = KIT / "tools" / "requirements.txt"
RECEIPT = "guess375-tools.txt"  # a copy of the pins, made once they are all in
UNFINISHED = "guess375-unfinished"  # in a folder that we began, until the tools are in
MODULES = {"mypy": "mypy.main", "pytest-xdist": "xdist.workermanage"}  # which import all they need
WHICH_PYTHON = "import sys; print(ascii((sys.version, sys.base_prefix)))"
# The record of a package is unpacked after its code.
HAS_PIP = "import pip, importlib.metadata; assert importlib.metadata.version('pip')"
PIP_SETTINGS = "Look for a setting such as prefix or root in: python3 -m pip config list"
ELSEWHERE = "name another folder for the test tools, as in: make test VENV=~/guess375-tools"


def own_folder() -> Path:
    """One for each Python, so that a change of Python leaves nothing to replace."""
    which = zlib.crc32(ascii((sys.version, sys.base_prefix)).encode())
    return KIT / ".guess375-tools" / f"{sys.version_info.major}.{sys.version_info.minor}-{which:x}"


def interpreter(folder: Path) -> Path:
    scripts = folder / "Scripts"
    return (scripts if scripts.is_dir() else folder / "bin") / "python"


def _output(python: Path | str, program: str) -> bytes | None:
    """What the program prints, or None if it fails or cannot start."""
    try:
        return subprocess.check_output([python, "-I", "-c", program], stderr=subprocess.DEVNULL)
    except (OSError, subprocess.CalledProcessError):
        return None


def _tools_import(folder: Path) -> bool:
    names = re.findall(r"(?m)^([\w-]+)==", PINS.read_text("utf-8"))
    imports = [f"import {MODULES.get(name, name.replace('-', '_'))}" for name in names]
    return _output(interpreter(folder), "\n".join(imports)) is not None


def _has_the_tools(folder: Path) -> bool:
    """The receipt alone is not enough: a program such as `uv sync` may have removed them."""
    receipt = folder / RECEIPT
    return receipt.is_file() and receipt.read_bytes() == PINS.read_bytes() and _tools_import(folder)


def _flaw(folder: Path) -> str | None:
    """Why a folder that holds something cannot serve as it is."""
    if not (folder / "pyvenv.cfg").is_file():
        return "is not a virtual environment"
    if (theirs := _output(interpreter(folder), WHICH_PYTHON)) is None:
        return "has no working Python"
    if theirs != _output(sys.executable, WHICH_PYTHON):
        return "belongs to another Python"
    return None


def _step(what: str, python: str | Path, *module: str | Path) -> None:
    # Blind to the user's practice files. -I is not enough, as pip starts itself again without it.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    command = [python, "-I", "-m", *module]
    with subprocess.Popen(command, bufsize=0, stderr=subprocess.PIPE, env=environment) as step:
        # Its messages go through us, so that none is shown once Ctrl-C has stopped us both.
        while step.stderr and (message := step.stderr.read(4096)):
            os.write(2, message)
    if step.returncode:
        raise InputError(f"could not {what}")


def prepare(folder: Path) -> None:
    name = printable(str(folder))
    if not folder.exists() or (folder.is_dir() and not any(folder.iterdir())):
        if os.pathsep in str(folder):
            raise InputError(f"{name} has a '{os.pathsep}', which venv refuses, so {ELSEWHERE}")
        folder.mkdir(parents=True, exist_ok=True)
        (folder / UNFINISHED).touch()
    if (folder / UNFINISHED).exists():
        _step(f"create {name}", sys.executable, "venv", folder)
    if flaw := _flaw(folder):
        raise InputError(f"{name} {flaw}. Move it away, or {ELSEWHERE}")
    if _has_the_tools(folder):
        return
    print(f"Installing the test tools in {name}", flush=True)
    _install(folder)
    if not _tools_import(folder):
        raise InputError(f"pip ran, but the test tools do not import in {name}. {PIP_SETTINGS}")
    (folder / UNFINISHED).unlink(missing_ok=True)
    (folder / RECEIPT).write_bytes(PINS.read_bytes())


def _install(folder: Path) -> None:
    """Into this environment and with all that they need, whatever pip's settings say."""
    python = interpreter(folder)
    name = printable(str(folder))
    os.environ.update(PIP_PYTHON=str(python), PIP_NO_DEPS="0", PIP_NO_DEPENDENCIES="0")
    options = ["--quiet", "--disable-pip-version-check", "--no-user", "--target="]
    if (folder / UNFINISHED).exists():  # half a package can look complete, and defy uninstalling
        options.append("--ignore-installed")
    elif folder == own_folder():  # as pip does not notice a missing file
        options.append("--force-reinstall")
    if _output(python, HAS_PIP) is None:  # as uv makes them
        _step(f"add pip to {name}", python, "ensurepip")
    _step(f"install the test tools in {name}", python, "pip", "install", *options, "-r", PINS)


def make_tools() -> int:
    named = os.path.expanduser(os.environ.get("VENV", ""))  # sh leaves the ~ of VENV=~/a alone
    folder = Path(os.path.realpath(named)) if named else own_folder()
    if sys.argv[1:] == ["--where"]:
        sys.stdout.buffer.write(os.fsencode(interpreter(folder)))
        return 0
    with tempfile.TemporaryDirectory(prefix="guess375-pip-") as scratch, stoppable():
        os.environ["TMPDIR"] = scratch  # for what pip has no time to clear away
        prepare(folder)
    return 0


if __name__ == "__main__":
    sys.exit(run("make tools", make_tools))
