"""The command line. Each command's module is loaded only when it runs."""

import gc
import os
import sys
from importlib import import_module

from .flags import parse


def main(argv: list[str] | None = None) -> int:
    arguments = parse(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    # A run makes many small objects and few cycles, so frequent collections would only cost time.
    gc.set_threshold(200_000, 50, 100)
    from ..base.diagnostics import Problem
    from ..kernel.limits import Exhausted, Refused, headroom
    from .printing import print_problem

    try:
        with headroom():
            status: int = import_module(f".{arguments.command}", __package__).run(arguments)
        sys.stdout.flush()
    except (Problem, Refused, Exhausted, MemoryError) as error:
        problem = error if isinstance(error, Problem) else Problem("usage", str(error) or "out of memory")
        print_problem(problem, getattr(arguments, "json", False))
        return 2
    except KeyboardInterrupt:
        print("interrupted", file=sys.stderr)
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return status
