"""Loading and running one command, and turning whatever stops it into a message and an exit status."""

import os
import sys
from argparse import Namespace
from contextlib import nullcontext, suppress
from glob import glob
from importlib import import_module

from ..base.cache import switched_off
from ..base.diagnostics import Problem
from ..base.files import reason_of
from ..base.stack import on_roomy_stack
from ..kernel.limits import Exhausted, Refused, headroom
from .printing import refuse


@on_roomy_stack
def run_command(arguments: Namespace) -> int:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # it was closed before the start, as by `2>&-`
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if hasattr(arguments, "paths"):
        arguments.paths = [name for pattern in arguments.paths for name in _expanded(pattern)]
    try:
        status = _status_of(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        print("interrupted", file=sys.stderr)
        return 130
    except BrokenPipeError:
        _drop_unwritten()
        return 141
    except OSError as error:  # above all, a full disk behind standard output
        with suppress(OSError):
            print(f"the output is incomplete: {reason_of(error)}", file=sys.stderr, flush=True)
        _drop_unwritten()
        return 2
    return status


def _expanded(pattern: str) -> list[str]:
    """The shells of Windows leave `*` and `?` to the program."""
    is_pattern = not {"*", "?"}.isdisjoint(pattern) and "\0" not in pattern and not os.path.lexists(pattern)
    return (sorted(glob(pattern.replace("[", "[[]"))) if is_pattern else []) or [pattern]


def _status_of(arguments: Namespace) -> int:
    try:
        with headroom(), switched_off() if getattr(arguments, "no_cache", False) else nullcontext():
            status: int = import_module(f".{arguments.command}", __package__).run(arguments)
    except (Problem, Refused, Exhausted, MemoryError) as error:
        problem = error if isinstance(error, Problem) else Problem("usage", str(error) or "out of memory")
        refuse([problem.diagnostic()], getattr(arguments, "json", False))
        return 2
    return status


def _drop_unwritten() -> None:
    """Or Python would try again as it exits, and change the status."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
