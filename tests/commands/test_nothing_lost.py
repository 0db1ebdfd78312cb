"""No folder is skipped, and no output costs a file."""

import os
import resource
import subprocess
import sys
from pathlib import Path

import pytest
from support import DATA, run, run_apart

SOURCE = (DATA / "release-1" / "good.hat").read_text()
KEEPERS = [
    "check a.hat --certificate",
    "latex a.hat -o",
    "latex a.hat --standalone -o",
    *(f"show a.hat wins s=1 --format {form} -o" for form in ("json", "svg", "tikz", "dot")),
    "strategy a.hat wins s=1 --tables",
]
WRITERS = [*KEEPERS, "decide edge.txt -o"]


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.hat").write_text(SOURCE)
    Path("edge.txt").write_text("a b\n")


@pytest.mark.parametrize("call", KEEPERS)
def test_a_foreign_file_is_kept_and_an_own_one_is_not(call):
    for text, kept in (("my paper", "out.bak"), ("my second paper", "out.bak2")):
        Path("out").write_text(text)
        result = run(*call.split(), "out")
        assert result.status == 0 and f"kept as {kept}" in result.err
    written = Path("out").read_text()
    Path("out").write_text(written + "\n")
    assert run(*call.split(), "out").err == "" and Path("out").read_text() == written
    assert [path.read_text() for path in sorted(Path().glob("out.*"))] == ["my paper", "my second paper"]


def test_a_paper_that_holds_a_pasted_appendix_is_kept():
    paper = "\\documentclass{article}\n\\begin{document}\nMy work.\n" + run("latex", "a.hat").out
    Path("paper.tex").write_text(paper)
    assert run("latex", "a.hat", "-o", "paper.tex").status == 0 and Path("paper.tex.bak").read_text() == paper


@pytest.mark.parametrize("call", WRITERS)
def test_a_read_only_file_and_a_derivation_behind_a_link_stay(call):
    Path("locked").touch(0o444)
    Path("other.hat").write_text("# a week of work\n")
    Path("link").symlink_to("other.hat")
    for name, reason in (("locked", "read-only"), ("link", "will not be")):
        result = run(*call.split(), name)
        assert result.status == 2 and reason in result.err
    assert (Path("locked").read_text(), Path("link").read_text()) == ("", "# a week of work\n")


@pytest.mark.parametrize("call", WRITERS)
def test_a_dash_is_standard_output(call):
    assert run(*call.split(), "appendix").status == 0
    assert run(*call.split(), "-")[:2] == (0, Path("appendix").read_text())
    assert not Path("-").exists()


@pytest.mark.parametrize("call", [WRITERS[0], WRITERS[-1]])
def test_json_does_not_share_standard_output(call):
    result = run(*call.split(), "-", "--json")
    assert result.status == 2 and "cannot share" in result.out


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize("call", ["check a.hat", "check no.hat --json", "latex a.hat", "decide edge.txt"])
def test_a_full_disk_behind_standard_output(call):
    with open("/dev/full", "w") as full:
        command = [sys.executable, "-m", "hatproof", *call.split()]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 2 and done.stderr.endswith("no space left on device\n")


def test_a_write_that_fails_leaves_the_old_file():
    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    Path("paper.tex").write_text("my paper")
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    result = run_apart("latex", "a.hat", "-o", "paper.tex", preexec_fn=little_room, env=environment)
    assert result.status == 2 and "cannot be written" in result.err
    assert (
        sorted(os.listdir()) == ["a.hat", "edge.txt", "paper.tex"]
        and Path("paper.tex").read_text() == "my paper"
    )


@pytest.fixture
def folders():
    for name in ("top", "elsewhere"):
        Path(name).mkdir()
    Path("top/a.hat").write_text(SOURCE)
    Path("elsewhere/b.hat").write_text("lemma wrong: 1 = 2 by arith")


def test_a_linked_folder_is_checked_once(folders):
    Path("top/linked").symlink_to("../elsewhere")
    Path("elsewhere/back").symlink_to("../top")
    result = run("check", "top")
    assert result.status == 1 and result.out.count("wrong") == 1


def test_a_link_to_a_missing_folder_fails(folders):
    Path("top/linked").symlink_to("../unmounted")
    result = run("check", "top")
    assert result.status == 2 and "linked: cannot be read" in result.err


def test_an_unreadable_folder_fails(folders, monkeypatch):
    def listdir(path, real=os.listdir):  # permissions would not stop root
        if Path(path).name == "elsewhere":
            raise PermissionError(13, "Permission denied")
        return real(path)

    monkeypatch.setattr(os, "listdir", listdir)
    result = run("check", ".")
    assert result.status == 2 and "elsewhere: cannot be read" in result.err
