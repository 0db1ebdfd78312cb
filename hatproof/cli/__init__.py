"""The command line. Arguments go in; text, files and an exit status come out.

Each command has its flags in flags/, and a file of the same name here. Only the flags are loaded at once, so
that `--help` is quick. Read running.py first, and then check.py.
"""

import atexit
import gc
import sys
from importlib import import_module

from .flags import parse


def main(argv: list[str] | None = None) -> int:
    arguments = parse(sys.argv[1:] if argv is None else argv)
    # A run makes many small objects and few cycles, so frequent collections would only cost time.
    gc.set_threshold(1_000_000, 50, 100)
    atexit.register(gc.freeze)  # spares the last collection too, when memory is about to go anyway
    status: int = import_module(".running", __package__).run_command(arguments)
    return status
