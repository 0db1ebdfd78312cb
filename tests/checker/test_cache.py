"""The cache saves time, and changes nothing else."""

import json
import os
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from support import PROOFS, check, run

from hatproof.arithmetic.branch import Reach
from hatproof.arithmetic.memory import recall
from hatproof.arithmetic.searches import _FUEL
from hatproof.base import cache
from hatproof.checker.project import Project

TEXT = """def double(k) = if k <= 0 then 0 else double(k-1) + 2
lemma twice(n) for n >= 0: double(n) = 2n
by induction on n from 0
  base by arith
  step by twice(n)
qed
lemma square(s) for s >= 3: s^2 >= 2s + 3
proof
  have small: s^2 >= 3s by arith
  by arith
qed
lemma even(n) for n >= 1: double(n) >= 2 by arith
graph P(n) for n >= 1 vertices v[1..n] edges v[i] -- v[i+1] for 1 <= i < n
lemma edge(s) for s >= 1: winning P(2) with guesses s, hats 2s by clique
"""
FALSE_TEXT = TEXT.replace("2s + 3", "2s + 4")


@pytest.fixture(autouse=True)
def shelf(tmp_path, monkeypatch):
    monkeypatch.setenv("HATPROOF_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache" / "witnesses"


@pytest.fixture
def searches(monkeypatch):
    """The questions that are searched."""
    questions, answer = [], recall.Memory.answer

    def noting(memory, question, search, **options):
        return answer(memory, question, lambda q: questions.append(q) or search(q), **options)

    monkeypatch.setattr(recall.Memory, "answer", noting)
    return questions


def outcome(text):
    report = check(text)
    return str(report), report.ok and report.certificate()


def without_cache(text):
    with cache.switched_off():
        return outcome(text)


def forge(monkeypatch, change):
    """A stranger can seal what he writes."""
    read = cache.Shelf.read

    def forged(shelf, name):
        page = read(shelf, name)
        return page and json.dumps(change(*json.loads(page))).encode()

    monkeypatch.setattr(cache.Shelf, "read", forged)


@pytest.mark.parametrize("path", [PROOFS / "sylvester.hat", pytest.param(PROOFS, marks=pytest.mark.slow)])
def test_the_library_is_searched_once_and_has_one_certificate(searches, path):
    first = run("check", path, "--certificate", "-")
    assert first.status == 0 and searches
    searches.clear()
    assert run("check", path, "--certificate", "-") == first
    assert not searches


def test_an_edit_searches_only_what_it_changes(searches):
    assert outcome(TEXT)[1]
    searches.clear()
    assert outcome(TEXT.replace("2s + 3", "2s + 2"))[1]
    assert [repr(question.goal) for question in searches] == ["(>= (^ s 2) (+ (* 2 s) 2))"]


def test_a_fault_early_in_a_proof_does_not_lose_the_rest(searches):
    outcome(TEXT)
    assert not outcome(TEXT.replace(">= 3s", ">= 4s"))[1]
    searches.clear()
    assert outcome(TEXT)[1] and not searches


def test_edits_give_the_same_with_the_cache_and_without():
    rng, verdicts = Random(0), set()
    places = [k for k, character in enumerate(TEXT) if character.isdigit()]
    for _ in range(25):
        at = rng.choice(places)
        text = TEXT[:at] + str(rng.randrange(5)) + TEXT[at + 1 :]
        expected = without_cache(text)
        assert outcome(text) == outcome(text) == expected
        verdicts.add(bool(expected[1]))
    assert verdicts == {True, False}


def test_near_the_limit_of_fuel_nothing_depends_on_earlier_questions(tmp_path, monkeypatch):
    hard = "lemma b(x, y) for x >= 2, y >= x: x y^2 >= 4y by arith\n"
    alike = "lemma a(x, y) for x >= 2, y >= x: x y^2 >= 3y by arith\n"

    monkeypatch.setattr("hatproof.arithmetic.searches._FUEL_FOR_ANY_VALUES", 1_000)

    def status(fuel, *texts):
        monkeypatch.setitem(_FUEL, Reach.FULL, fuel)
        monkeypatch.setenv("HATPROOF_CACHE", str(tmp_path / f"{fuel} {len(texts)}"))
        return [check(text) for text in texts][-1]["b"].status

    low, high = 0, 1 << 13
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if status(middle, hard) == "proved" else (middle, high)
    assert 0 < low < high < 1 << 13
    for texts in ([alike + hard], [hard, hard], [alike, alike + hard, alike + hard]):
        assert (status(low, *texts), status(high, *texts)) == ("undecided", "proved")


DAMAGE = {
    "empty": lambda data: b"",
    "cut short": lambda data: data[: len(data) // 2],
    "a digit changed": lambda data: data[:65] + data[65:].replace(b"1", b"2"),
    "no text": lambda data: b"\xff\x00\x80" * 40,
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_costs_one_search(shelf, searches, damage):
    expected = outcome(TEXT)
    for page in shelf.iterdir():
        page.write_bytes(DAMAGE[damage](page.read_bytes()))
    assert outcome(TEXT) == expected
    searches.clear()
    assert outcome(TEXT) == expected and not searches


FORGERIES = {
    "all is evident": lambda terms, answers: [terms, dict.fromkeys(answers, [])],
    "nothing is found": lambda terms, answers: [terms, dict.fromkeys(answers, "")],
    "all is false": lambda terms, answers: [terms, dict.fromkeys(answers, {"s": 77, "n": -77})],
    "other terms": lambda terms, answers: [terms[::-1], answers],
    "terms that hold themselves": lambda terms, answers: [[["neg", k] for k in range(len(terms))], answers],
    "no such fact": lambda terms, answers: [terms, dict.fromkeys(answers, [["cite", [], 99]])],
    "no such law": lambda terms, answers: [terms, dict.fromkeys(answers, [["__import__", [], [[]]]])],
    "other shapes": lambda terms, answers: [[None, 1.5, {}], dict.fromkeys(answers, [[0, [0, 1, 2], 3], 4])],
    "no page": lambda terms, answers: 7,
}


@pytest.mark.parametrize("forgery", FORGERIES)
def test_a_forged_page_changes_no_verdict(monkeypatch, forgery):
    expected = [outcome(text)[0] for text in (TEXT, FALSE_TEXT)]
    forge(monkeypatch, FORGERIES[forgery])
    assert outcome(FALSE_TEXT)[0].replace("s = 77", "s = 3") == expected[1]
    assert outcome(TEXT)[0] == expected[0]


def test_a_page_is_dropped_at_its_first_wrong_answer(monkeypatch):
    outcome(TEXT)
    forge(monkeypatch, FORGERIES["nothing is found"])
    attempt, names = Project._attempt, []
    monkeypatch.setattr(Project, "_attempt", lambda *given: names.append(given[-1].text) or attempt(*given))
    assert check(TEXT).ok and max(map(names.count, names)) == 2


def test_other_code_does_not_use_the_answers(monkeypatch, searches):
    outcome(TEXT)
    count = len(searches)
    monkeypatch.setattr(recall, "edition", lambda *_: "another")
    outcome(TEXT)
    assert len(searches) == 2 * count


def test_a_cache_that_cannot_be_written_is_passed_over(shelf):
    shelf.parent.write_text("a file, where a folder belongs")
    assert outcome(TEXT) == without_cache(TEXT)


def test_no_cache_reads_and_writes_nothing(tmp_path, shelf, searches):
    (source := tmp_path / "a.hat").write_text(TEXT)
    assert run("check", source, "--no-cache").status == 0
    count = len(searches)
    assert not shelf.exists() and cache.is_on()
    run("check", source)
    run("check", source, "--no-cache")
    assert len(searches) == 3 * count


def test_runs_can_share_it(shelf):
    texts = [TEXT, FALSE_TEXT] * 4
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(outcome, texts)) == [without_cache(TEXT), without_cache(FALSE_TEXT)] * 4
    assert not list(shelf.glob("*.draft"))


def test_its_size_is_bounded_and_the_unused_go_first(shelf, monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 100_000)
    pages = cache.Shelf("witnesses")
    pages.write("used", b"x")
    (notes := shelf / "notes.txt").write_text("not hatproof's")
    for k in range(60):
        for file in shelf.iterdir():
            os.utime(file, (0, file.stat().st_mtime - 10))
        assert pages.read("used") == b"x"
        pages.write(f"page {k}", bytes(5_000))
        assert sum(file.stat().st_size for file in shelf.iterdir()) <= 100_000
    assert pages.read("page 0") is None and pages.read("page 59") and notes.exists()


def checked_names(text):
    project = Project()
    module = project.load_text(text, "test.hat")
    assert not any(entry.problems for entry in module.entries.values())
    return {entry.name for entry in project.checked}


def test_of_the_library_only_what_is_used_is_checked():
    assert checked_names("import local_lemma\nlemma it: 1 < 2 by arith") == {"it"}
    names = checked_names("import planar\nlemma it: winning P(3) with hats 2 by long_path(1, 2)")
    assert {"P", "long_path"} <= names and not {"weak_end", "planar_456"} & names


def test_a_lemma_of_the_library_about_a_function_is_used_without_its_name():
    names = checked_names("import sylvester\nlemma it(k) for k >= 1: sylvester(k) >= 1 by arith")
    assert "sylvester_large" in names and "sylvester_wins" not in names


def test_an_unused_graph_of_the_library_still_makes_a_name_ambiguous(tmp_path):
    (tmp_path / "mine.hat").write_text("graph P(n) for n >= 1 vertices v[1..n]")
    (tmp_path / "a.hat").write_text(
        "import mine\nimport paths\nlemma it: mine.P(1) embeds in Planar by rotation"
    )
    assert "mine.P(1) embeds" in run("check", tmp_path / "a.hat").out


def test_a_name_of_a_users_file_comes_before_that_of_the_library(tmp_path):
    (tmp_path / "mine.hat").write_text("lemma average: 1 = 1 by arith")
    (tmp_path / "a.hat").write_text("import records\nimport mine\nlemma it: 1 = 1 by average")
    assert run("check", tmp_path / "a.hat").status == 0


def test_a_users_own_import_is_checked_whole(tmp_path):
    (tmp_path / "mine.hat").write_text("lemma unused: 2 < 1 by arith")
    (tmp_path / "a.hat").write_text("import mine\nlemma it: 1 < 2 by arith")
    assert run("check", tmp_path / "a.hat").status == 1


@pytest.mark.parametrize("page", [None, b"[[[0, NaN, 0]], []]", b"[[], [[0, 9, 1, 1]]]", b"[7, 7]", b"{"])
def test_a_picture_is_the_same_whatever_the_cache_holds(monkeypatch, page):
    command = "show", PROOFS / "paths.hat", "P", "n=5", "--format", "svg"
    expected = run(*command, "--no-cache")
    assert expected.status == 0 and run(*command) == expected
    if page:
        monkeypatch.setattr(cache.Shelf, "read", lambda *_: page)
    else:
        monkeypatch.setattr("hatproof.pictures.remembering.arrange", None)
    assert run(*command) == expected
