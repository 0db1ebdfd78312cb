"""The command line. Arguments go in; text, files and an exit status come out.

Each command has its flags in flags/, and a file of the same name here. Only the flags are loaded at once, so
that `--help` is quick. Read running.py first, and then check.py.
"""

import atexit
import gc
import os
import sys
from contextlib import suppress
from importlib import import_module

from .flags import parse


def main(argv: list[str] | None = None) -> int:
    arguments = parse(sys.argv[1:] if argv is None else argv)
    status: int = import_module(".running", __package__).run_command(arguments)
    return status


def program() -> None:
    """`main`, in a process that is there for nothing else."""
    collect_rarely()
    status: list[int] = []
    atexit.register(_leave, status)  # the first to be registered runs last
    status.append(main())
    sys.exit(*status)


def collect_rarely() -> None:
    """A check makes many small objects and few cycles, so frequent collections would only cost time."""
    gc.set_threshold(1_000_000, 50, 100)


def _leave(status: list[int]) -> None:
    """Without freeing each object, when all memory is about to go anyway."""
    if status:
        with suppress(OSError, ValueError):  # then Python ends as it always does
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(*status)
