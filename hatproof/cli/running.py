"""Loading and running one command, and turning whatever stops it into a message and an exit status."""

import os
import sys
from argparse import Namespace
from importlib import import_module

from ..base.diagnostics import Problem
from ..kernel.limits import Exhausted, Refused, headroom
from .printing import print_problem


def run_command(arguments: Namespace) -> int:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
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
