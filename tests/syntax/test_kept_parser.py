"""The parser that is kept between runs reads as one that is newly built."""

import pickle

import pytest
from support import DATA

from hatproof.base.diagnostics import Source
from hatproof.syntax import lalr, parser
from hatproof.syntax.items import split

ITEMS = split(Source("tour.hat", (DATA / "tour.hat").read_text() + "\nlemma broken: 1 < by arith")).items


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Each call of `lark_parser` is as in a new run."""
    monkeypatch.setattr(lalr, "cache_from_source", lambda _: tmp_path / "kept" / "lalr.pyc")
    monkeypatch.setattr(lalr, "lark_parser", lalr.lark_parser.__wrapped__)
    return tmp_path / "kept"


def reading(monkeypatch):
    loaded = lalr.lark_parser()
    monkeypatch.setattr(parser, "lark_parser", lambda: loaded)
    return [(tree, error and error.message) for tree, error in map(parser.parse, ITEMS)]


def test_a_second_run_builds_no_parser(folder, monkeypatch):
    first = reading(monkeypatch)
    monkeypatch.setattr(lalr.lark.Lark, "__init__", None)
    assert reading(monkeypatch) == first


def test_a_damaged_parser_is_replaced(folder, monkeypatch):
    first = reading(monkeypatch)
    (kept,) = folder.iterdir()
    kept.write_bytes(kept.read_bytes()[:1000])
    assert reading(monkeypatch) == first and pickle.loads(kept.read_bytes()).rules


def test_a_folder_that_cannot_be_written_is_passed_over(folder, monkeypatch):
    folder.write_text("a file, where a folder belongs")
    assert [bool(error) for _, error in reading(monkeypatch)] == [False] * (len(ITEMS) - 1) + [True]
