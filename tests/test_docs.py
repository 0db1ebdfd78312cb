"""Runs every example in the README and the docs. docs/contributing.md lists the kinds of block."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import PROOFS, ROOT, run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w+)([^\n]*)\n(.*?)^```$", re.M | re.S)
NOT_RUN = ("sh", "text", "latex", "lua", "elisp", "json")


def matches(expected, actual):
    def squeezed(text):
        return "\n".join(line.rstrip() for line in text.strip().splitlines() if line.strip())

    pattern = ".*?".join(re.escape(part.strip("\n")) for part in squeezed(expected).split("..."))
    return re.fullmatch(pattern, squeezed(actual), re.S) is not None


def run_console(body):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for example in re.split(r"^\$ ", body, flags=re.M)[1:]:
        command, _, expected = example.replace("\\\n", " ").partition("\n")
        done = subprocess.run(
            command,
            shell=True,
            env=os.environ | {"PATH": path, "PYTHONUNBUFFERED": "1"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=300,
        )
        assert matches(expected, done.stdout), f"$ {command}\n{done.stdout}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch):
    shutil.copytree(PROOFS, tmp_path / "proofs")
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, info, body in BLOCK.findall(page.read_text(encoding="utf-8")):
        name, *flags = info.split() or ["example.hat" if language == "hat" else None]
        if name:
            Path(name).write_text(body, encoding="utf-8")
        if language == "hat":
            if "unchecked" not in flags:
                result = run("check", name)
                assert result.status == 0, body + result.err
        elif language == "console":
            run_console(body)
        elif language == "python":
            test = doctest.DocTestParser().get_doctest(body, names, page.name, str(page), 0)
            outcome = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test, clear_globs=False)
            assert outcome.attempted and not outcome.failed
            names = test.globs
        else:
            assert name or language in NOT_RUN, f"unknown kind of block: {language}"


@pytest.mark.parametrize("page", [*PAGES, ROOT / "benchmarks" / "README.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", page.read_text(encoding="utf-8")))
    links = re.findall(r"\]\((?!https?:)([^)#\s]*)(?:#([^)]*))?\)", prose)
    for target, anchor in links:
        file = page.parent / target if target else page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)$", file.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w\- ]", "", h.lower()).replace(" ", "-") for h in headings]


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []
