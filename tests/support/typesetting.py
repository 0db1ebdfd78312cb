"""Running the command, and pdflatex on what it writes."""

import os
import re
import shutil
import subprocess
from functools import cache

import pytest

from hatproof.appendix.document import Options, appendix
from hatproof.base.stack import on_roomy_stack
from hatproof.kernel.limits import headroom
from support import checked_library, run


def needs(file, packages):
    """Skips a test where TeX lacks the file, but never in CI."""
    found = shutil.which("pdflatex") and subprocess.run(["kpsewhich", file], capture_output=True).stdout
    return pytest.mark.skipif(not found and not os.environ.get("CI"), reason=f"install {packages}")


needs_tex = needs("tikz.sty", "texlive-latex-recommended and texlive-pictures")
needs_publishers = needs("llncs.cls", "texlive-publishers")


def flat(text):
    """Without the line breaks, and the places of the constructors."""
    unbroken = re.sub(r"(?<=[-+])\\allowbreak ", "", " ".join(text.split()))
    return re.sub(r" \(Proposition~[^)]*\)", "", unbroken)


def written(folder, source, *flags):
    """The fragment for a file with this text, which must be accepted."""
    (folder / "notes.hat").write_text(source, encoding="utf-8")
    status, out, err = run("latex", folder / "notes.hat", *flags)
    assert status == 0, err
    return out


@cache
@on_roomy_stack
def told(path=None, **options):
    """The appendix of one file of the library, or of all."""
    project = checked_library()
    loaded = list(project.modules.values())
    with headroom(), project.prover.memory.sitting(f"appendix of {path} {options}"):
        modules = [project.load(path)] if path else loaded
        return appendix(modules, loaded, project.prover, "0" * 64, Options(**options))


def typeset(path, passes=2):
    """The document compiles, with every reference defined once and no line 10pt into the margin."""
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "-draftmode"]
    for _ in range(passes):
        done = subprocess.run([*command, path.name], cwd=path.parent, capture_output=True, timeout=600)
        log = path.with_suffix(".log").read_text(errors="replace")
        assert done.returncode == 0, log[-2000:]
    assert passes == 1 or "undefined" not in log.lower()
    assert "multiply" not in log and "Missing character" not in log and "too large" not in log
    assert [w for w in re.findall(r"Overfull \\hbox \(([0-9.]+)pt", log) if float(w) > 10] == []
