"""The tools: judge, explain, play and table. None needs solution.py. The modules are internal."""

from pathlib import Path

__version__ = "1.2.0"

PACKAGE = Path(__file__).resolve().parent
# Where solution.py, main.py and cases/ are: inside the wheel, or at the top of a checkout.
KIT = PACKAGE / "kit" if (PACKAGE / "kit").is_dir() else PACKAGE.parent
