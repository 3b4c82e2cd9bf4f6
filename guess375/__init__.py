"""The tools: judge, explain, play and table. None needs solution.py. The modules are internal."""

import os
import sys

if sys.version_info < (3, 10):  # noqa: UP036  # so Python 2 must be able to parse this file
    _version = sys.version.split()[0]
    sys.stderr.write("guess375 needs Python 3.10 or later, and this is " + _version + "\n")
    sys.exit(2)

# docs/reference.md, "The import path", has the rule for sys.path.
_LIBRARY = os.path.dirname(os.__file__)
PYTHONS_OWN = [_LIBRARY, os.path.join(_LIBRARY, "lib-dynload")]
sys.path[:0] = PYTHONS_OWN

from pathlib import Path  # noqa: E402

__version__ = "1.4.4"

PACKAGE = Path(__file__).resolve().parent
# Where solution.py, main.py and cases/ are: inside the wheel, or at the top of a checkout.
KIT = PACKAGE / "kit" if (PACKAGE / "kit").is_dir() else PACKAGE.parent
