"""`make tools`: see to it that VENV is an environment of this Python, with the pinned tools.

With --where, only print the path of its interpreter.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

from guess375 import KIT
from main import InputError, printable, run

PINS = KIT / "tools" / "requirements.txt"
RECEIPT = "installed"  # a copy of the pins, made once they are all in
ENTRY_POINTS = {"mypy": "mypy.main"}  # where the package itself imports none of its dependencies
# Our mark of ownership. venv writes it into pyvenv.cfg, and drops it if anyone starts over there.
PROMPT = "guess375 test tools"
OUR_ENTRIES = {"bin", "scripts", "include", "lib", "lib64", "pyvenv.cfg", ".gitignore", RECEIPT}
WHICH_PYTHON = "import sys; print(ascii((sys.version, sys.base_prefix)))"
PIP_SETTINGS = "Look for a setting such as prefix or root in: python3 -m pip config list"
ELSEWHERE = "Name a new folder for the test tools, as in: make test VENV=.venv-tools"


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
    imports = [f"import {ENTRY_POINTS.get(name, name.replace('-', '_'))}" for name in names]
    return _output(interpreter(folder), "\n".join(imports)) is not None


def _has_the_tools(folder: Path) -> bool:
    """The receipt alone is not enough: a program such as `uv sync` may have removed them."""
    receipt = folder / RECEIPT
    return receipt.is_file() and receipt.read_bytes() == PINS.read_bytes() and _tools_import(folder)


def _flaw(folder: Path, needs_pip: bool) -> str | None:
    """Why a folder that holds something cannot serve as it is."""
    if not (folder / "pyvenv.cfg").is_file():
        return "is not a virtual environment"
    if (theirs := _output(interpreter(folder), WHICH_PYTHON)) is None:
        return "has no working Python"
    if theirs != _output(sys.executable, WHICH_PYTHON):
        return "belongs to another Python"
    if needs_pip and _output(interpreter(folder), "import pip") is None:
        return "has no pip"
    return None


def _is_ours(folder: Path) -> bool:
    """Whether the kit made it, and nobody has put anything beside what the kit made."""
    config = folder / "pyvenv.cfg"
    return (
        config.is_file()
        and PROMPT.encode() in config.read_bytes()
        and {entry.name.lower() for entry in folder.iterdir()} <= OUR_ENTRIES
    )


def _step(what: str, python: str | Path, *module: str | Path) -> None:
    # Blind to the user's practice files. -I is not enough, as pip starts itself again without it.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    if subprocess.call([python, "-I", "-m", *module], env=environment):
        raise InputError(f"could not {what}")


def prepare(folder: Path) -> None:
    name, has_the_tools = printable(str(folder)), _has_the_tools(folder)
    create: list[str | Path] = [sys.executable, "venv", "--prompt", PROMPT, folder]
    if not folder.exists() or (folder.is_dir() and not any(folder.iterdir())):
        _step(f"create {name}", *create)
    elif flaw := _flaw(folder, needs_pip=not has_the_tools):
        if not _is_ours(folder):
            raise InputError(f"{name} {flaw}, and is not the kit's to delete. {ELSEWHERE}")
        print(f"Deleting {name}, which the kit made: it {flaw}", flush=True)
        _step(f"create {name}", *create, "--clear")
    elif has_the_tools:
        return
    print(f"Installing the test tools in {name}", flush=True)
    _install(folder)
    if not _tools_import(folder):
        raise InputError(f"pip ran, but the test tools do not import in {name}. {PIP_SETTINGS}")
    (folder / RECEIPT).write_bytes(PINS.read_bytes())


def _install(folder: Path) -> None:
    """Into this environment and with all that they need, whatever pip's settings say."""
    python = interpreter(folder)
    os.environ.update(PIP_PYTHON=str(python), PIP_NO_DEPS="0", PIP_NO_DEPENDENCIES="0")
    options = ["--quiet", "--disable-pip-version-check", "--no-user", "--target="]
    if _is_ours(folder):  # an install that was cut short can look complete
        options.append("--force-reinstall")
    _step("install the test tools", python, "pip", "install", *options, f"--requirement={PINS}")


def make_tools() -> int:
    # zsh and sh leave the ~ of VENV=~/tools alone.
    folder = Path(os.path.realpath(os.path.expanduser(os.environ.get("VENV") or ".venv")))
    if sys.argv[1:] == ["--where"]:
        sys.stdout.buffer.write(os.fsencode(interpreter(folder)))
    else:
        prepare(folder)
    return 0


if __name__ == "__main__":
    sys.exit(run("make tools", make_tools))
