"""No folder is skipped, and no output costs a file."""

import os
import resource
import subprocess
import sys
from pathlib import Path

import pytest
from support import DATA, run, run_apart

SOURCE = (DATA / "release-1" / "good.hat").read_text()
WRITERS = [
    "check a.hat --certificate",
    "latex a.hat -o",
    "latex a.hat --standalone -o",
    *(f"show a.hat wins s=1 --format {form} -o" for form in ("json", "svg", "tikz", "dot", "text", "graph6")),
    "strategy a.hat wins s=1 --tables",
    "refute false.hat -o",
    "decide edge.txt -o",
]


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.hat").write_text(SOURCE)
    Path("edge.txt").write_text("a b\n")
    Path("false.hat").write_text("axiom wrong(n): n >= 0")


def backups():
    return [path.read_text() for path in sorted(Path().glob("*.bak*"))]


@pytest.mark.parametrize("call", [*WRITERS, "decide edge.txt --csv"])
def test_own_work_and_edits_are_kept_and_a_rerun_leaves_no_litter(call):
    Path("out").write_text("my paper")
    assert "kept as out.bak\n" in run(*call.split(), "out").err
    assert "kept" not in run(*call.split(), "out").err
    Path("out").write_text(edited := Path("out").read_text() + "\n")
    assert "kept as out.bak2\n" in run(*call.split(), "out").err
    assert backups() == ["my paper", edited]


@pytest.mark.parametrize("path", sorted((DATA / "own-work").iterdir()), ids=lambda path: path.name)
def test_work_that_looks_like_an_output_is_kept(path):
    Path("out").write_text(path.read_text())
    assert run("latex", "a.hat", "-o", "out").status == 0 and backups() == [path.read_text()]


def test_a_derivation_is_kept():
    Path("mine.hat").write_text("# a week of work\n")
    assert run("decide", "edge.txt", "-o", "mine.hat").status == 0 and backups() == ["# a week of work\n"]


def test_an_untouched_output_is_replaced_even_by_way_of_a_link():
    Path("link").symlink_to("out")
    for s, name in ((1, "out"), (2, "link"), (3, "out")):
        assert run("show", "a.hat", "wins", f"s={s}", "-o", name).err == ""
    assert Path("link").read_text() == run("show", "a.hat", "wins", "s=3").out and not backups()


def test_a_cache_that_cannot_be_written_costs_only_a_backup(monkeypatch):
    monkeypatch.setenv("HATPROOF_CACHE", "edge.txt/cache")
    for s in (1, 1, 2):
        assert run("show", "a.hat", "wins", f"s={s}", "-o", "out").status == 0
    assert backups() == [run("show", "a.hat", "wins", "s=1").out]


@pytest.mark.parametrize("call", WRITERS)
def test_a_read_only_file_and_a_derivation_behind_a_link_stay(call):
    Path("locked").touch(0o444)
    Path("other.hat").write_text("# a week of work\n")
    Path("link").symlink_to("other.hat")
    refusals = {"locked": "read-only"} | ({} if call in WRITERS[-2:] else {"link": "names a derivation"})
    for name, reason in refusals.items():
        result = run(*call.split(), name)
        assert result.status == 2 and reason in result.err
    assert (Path("locked").read_text(), Path("link").read_text()) == ("", "# a week of work\n")


@pytest.mark.parametrize("call", WRITERS)
def test_a_dash_is_standard_output(call):
    status = run(*call.split(), "appendix").status
    assert run(*call.split(), "-")[:2] == (status, Path("appendix").read_text())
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
        sorted(os.listdir()) == ["a.hat", "edge.txt", "false.hat", "paper.tex"]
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


@pytest.mark.parametrize("call", [*WRITERS, "decide edge.txt --csv", "decide edge.txt --journal"])
def test_the_name_of_a_folder_is_not_given_to_a_file(call):
    done = run(*call.split(), "new/")
    assert done.status == 2 and "it names a folder" in done.err and not Path("new").exists()
