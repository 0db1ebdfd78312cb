"""What tests of every kind share."""

import os
import re
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from io import StringIO
from pathlib import Path
from typing import NamedTuple

import pytest

from hatproof.checker.checking import load_all, report_on
from hatproof.checker.project import Project
from hatproof.checker.verify.replaying import verify_bytes
from hatproof.cli import main

ROOT = Path(__file__).resolve().parents[2]
PROOFS = ROOT / "proofs"
DATA = ROOT / "tests" / "data"
IS_FULL_RUN = bool(os.environ.get("CI"))


def seeds(count):
    """Those after the first are left to the full run."""
    return [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, count))]


@cache
def checked_library():
    """The project of proofs/, checked once for all tests. Load no other file into it."""
    project = Project()
    load_all(project, [PROOFS])
    return project


def library_report(*names):
    """On these files of the library, or on all."""
    project = checked_library()
    return report_on(project, load_all(project, [PROOFS / f"{name}.hat" for name in names] or [PROOFS]))


def check(text, evidence=None):
    project = Project()
    return report_on(project, [project.load_text(text, "test.hat", unsaved=evidence)])


def proved(text, evidence=None):
    """Everything in the text is proved, and its certificate replays to the same statements."""
    report = check(text, evidence)
    assert report.ok, str(report)
    replayed = verify_bytes(report.certificate().encode(), "test.json")
    assert replayed.ok, str(replayed)
    assert [result.name for result in replayed.results] == [result.name for result in report.results]
    return report


def refused(text, reason, evidence=None):
    """The text has exactly one error, and its message or notes give this reason."""
    report = check(text, evidence)
    assert not report.ok
    assert len(report.diagnostics) == 1, str(report)
    (diagnostic,) = report.diagnostics
    assert reason in "\n".join((diagnostic.message, *diagnostic.notes)), str(diagnostic)
    return diagnostic


class Run(NamedTuple):
    status: int
    out: str
    err: str


def _timeless(err):
    return re.sub(r"(?m)^(\d+ proved, .*, in )[\d.]+ s", r"\g<1>0.0 s", err)


def run(*arguments):
    """The command line, in this process."""
    out, err = StringIO(), StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
    return Run(status, out.getvalue(), _timeless(err.getvalue()))


def run_apart(*arguments, **options):
    """The command line, in a process of its own."""
    command = [sys.executable, "-m", "hatproof", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300, **options)
    return Run(done.returncode, done.stdout, _timeless(done.stderr))
