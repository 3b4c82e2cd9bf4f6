"""How make starts a module: python3 tools/start.py MODULE [ARGUMENT...]

`python3 -m` would break the rule in docs/reference.md, "The import path", before the kit could
mend it. With PYTHONSAFEPATH set, it would not find the kit at all.
"""

import os
import runpy
import sys
from importlib import import_module

ROOT = os.path.dirname(os.path.dirname(os.path.realpath(__file__)))

if __name__ == "__main__":
    try:
        # Take ours while it is first, as another package may have installed one of these names.
        sys.path.insert(0, ROOT)
        for name in ("guess375", "tools", "main"):  # the first refuses a Python that is too old
            import_module(name)
        sys.path.remove(ROOT)
        sys.path.append(ROOT)
        del sys.argv[0]
        runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
    except KeyboardInterrupt:  # before the module is ready to handle it
        sys.exit(130)
