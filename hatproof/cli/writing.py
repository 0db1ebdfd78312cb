"""Where a command's output goes: to a file, or to standard output."""

import os
import sys
from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager, redirect_stdout
from pathlib import Path

from ..base.diagnostics import Problem
from ..base.files import reason_of
from ..base.outputs import check_output, write_file
from .printing import print_note

STANDARD_OUTPUT = ("-", "/dev/stdout")


def file_named(name: str) -> Path:
    if name.endswith(("/", os.sep)):  # a Path would drop that
        raise Problem("file", "cannot be written: it names a folder", file=name)
    return Path(name)


class Destination:
    """It is checked when it is made, so that no long work is wasted."""

    def __init__(self, name: str | None, inputs: Iterable[Path] = (), *, derivation: bool = False) -> None:
        self.path = None if name is None or name in STANDARD_OUTPUT else file_named(name)
        if self.path:
            check_output(self.path, inputs, derivation=derivation)

    def write(self, text: str) -> None:
        if self.path is None:
            sys.stdout.write(text)
        elif kept := write_file(self.path, text):
            print_note(f"note: {self.path} was not as hatproof last wrote it, and is kept as {kept}")


def write_folder(folder: Path, files: Mapping[str, str]) -> None:
    """Nothing is written unless every file can be."""
    try:
        for name in files:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Problem("file", f"cannot be written: {reason_of(error)}", file=str(error.filename)) from None
    destinations = {name: Destination(os.path.join(folder, name)) for name in files}
    for name, text in files.items():
        destinations[name].write(text)


def refuse_sharing(output: str | None, as_json: bool) -> None:
    if as_json and output in STANDARD_OUTPUT:
        raise Problem("usage", f"--json and `{output}` cannot share standard output; name a file")


def results_beside(output: str | None) -> AbstractContextManager[object]:
    """Where the output takes standard output, the results go to standard error."""
    return redirect_stdout(sys.stderr if output in STANDARD_OUTPUT else sys.stdout)
