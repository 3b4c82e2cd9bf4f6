"""Each `console` example in the README and docs is what the command really prints."""

import os
import re
import shlex
import subprocess

import pytest

from guess375 import KIT
from tests.conftest import OUR_TOOLS, PYTHON

PAGES = [KIT / "README.md", *sorted(KIT.glob("docs/*.md"))]
EXAMPLES = [
    example
    for page in PAGES
    for block in re.findall(r"```console\n(.*?)```", page.read_text("utf-8"), re.S)
    for example in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.M)
]


def steady(text):
    """Without what varies: the timing, and the cases, which users may add to."""
    return re.sub(r"Total: .*| +\d+ ms|\d+ of \d+ cases|\(case \S+\)", "", text)


@pytest.mark.skipif(os.name == "nt", reason="the examples use a POSIX shell")
@pytest.mark.parametrize(("command", "shown"), EXAMPLES, ids=[command for command, _ in EXAMPLES])
def test_example(command, shown):
    done = subprocess.run(
        command.replace("python3", PYTHON).replace("make ", f"make {shlex.join(OUR_TOOLS)} "),
        shell=True,
        cwd=KIT,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        env={"PATH": os.environ["PATH"], "PYTHONIOENCODING": "utf-8"},
    )
    assert steady(done.stdout) == steady(shown)


def test_the_examples_were_found():
    assert len(EXAMPLES) == sum(page.read_text("utf-8").count("\n$ ") for page in PAGES) > 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    targets = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_no_block_of_commands_needs_the_installed_command(page):
    blocks = re.findall(r"```(?:sh|console)\n(.*?)```", page.read_text("utf-8"), re.S)
    assert re.findall(r"(?m)(?:^|[$&|] )guess375 .*", "".join(blocks)) == []
