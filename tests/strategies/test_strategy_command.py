"""`hatproof strategy`, as a user calls it."""

import json
from itertools import product

import pytest
from support import PROOFS, run
from support.damaged_strategies import silent

from hatproof.cli import strategy as command
from hatproof.strategies import testing

PATH = ("strategy", PROOFS / "paths.hat", "long_path", "s=2", "n=4")
HINTED = ("strategy", PROOFS / "paths.hat", "hinted", "s=2", "k=2")
PLANAR = ("strategy", PROOFS / "planar.hat", "planar_456")


def document(*arguments):
    done = run(*arguments, "--json")
    assert (done.status, done.err) == (0, "")
    return json.loads(done.out)


def test_a_small_game_is_tested_exhaustively():
    assert "exhaustive: 1,296 placements" in run(*PATH).out
    test = {"exhaustive": True, "placements": 108, "moves": 0, "seed": 0, "fewest_right": 1, "losing": None}
    expected = {
        "ok": True,
        "name": "hinted",
        "values": {"s": 2, "k": 2},
        "vertices": 2,
        "arcs": 2,
        "test": test,
    }
    assert document(*HINTED) == expected


@pytest.mark.slow
def test_planar_456(monkeypatch):
    monkeypatch.setattr(testing, "WORK", 100_000)
    tested = document(*PLANAR, "--seed", 5, "--effort", 2)
    assert tested["vertices"] == 456 and tested["test"]["moves"] > 100 and not tested["test"]["exhaustive"]
    answer = document(*PLANAR, "--placement", "random")
    assert (
        answer["right"]
        == [sage["name"] for sage in answer["sages"] if sage["colour"] in sage["guesses"]]
        != []
    )
    colours = {sage["name"]: sage["colour"] for sage in answer["sages"]}
    view = " ".join(f"{name}={colours[name]}" for name in ("apex", "stem[1]", "v[1,2]"))
    alone = document(*PLANAR, "--sage", "v[1, 1]", "--placement", view)
    assert alone["guesses"] == answer["sages"][6]["guesses"]


def test_a_losing_strategy_is_reported(monkeypatch):
    sound = command.strategy_of
    monkeypatch.setattr(command, "strategy_of", lambda *arguments: silent(sound(*arguments), 1))
    done = run(*PATH, "--json")
    assert done.status == run(*PATH).status == 1
    answer = run(*PATH, "--placement", json.dumps(json.loads(done.out)["test"]["losing"]["placement"]))
    assert answer.status == 1 and "NOBODY IS RIGHT" in answer.out


@pytest.mark.parametrize(
    "text",
    [
        "v[4]=3, v[1] = 0; v[2]:5\nv[3]=1",
        "0,5,1,3",
        "[0, 5, 1, 3]",
        '{"v[1]": 0, "v[2]": 5, "v[3]": 1, "v[4]": 3}',
    ],
)
def test_ways_to_write_a_placement(text, tmp_path):
    (tmp_path / "hats.txt").write_text(text + "\r\n", encoding="utf-16")
    plain = run(*PATH, "--placement", "0 5 1 3")
    assert plain.status == 0
    assert plain == run(*PATH, "--placement", text) == run(*PATH, "--placement", f"@{tmp_path}/hats.txt")


def test_exported_tables_win(tmp_path):
    assert run(*HINTED, "--tables", tmp_path / "t.json").status == 0
    exported = json.loads((tmp_path / "t.json").read_text())
    first, second = exported["v[1]"], exported["v[2]"]
    for a, b, offset in product(range(6), range(6), range(3)):
        assert a in first[b] or b in second[6 * a + (b - offset) % 6]
    assert json.loads(run(*HINTED, "--tables", "-", "--sage", "v[2]").out) == {"v[2]": second}
    assert document(*HINTED, "--sage", "v[2]", "--placement", "4", "--window", 5)["guesses"] == second[29]


def test_exported_tables_prove_the_game_again(tmp_path):
    assert run(*HINTED[:3], "s=3", "k=3", "--tables", tmp_path / "mine.tables.json").status == 0
    (tmp_path / "again.hat").write_text(
        "import paths lemma it: winning P(3) with hats 10, guesses 3, hint 5 at v[3] by strategy(file: mine)"
    )
    again = ("strategy", tmp_path / "again.hat", "it")
    assert "the strategy wins" in run(*again).out
    assert run(*again, "--tables", "-").out == (tmp_path / "mine.tables.json").read_text()
    assert "is an input" in run(*again, "--tables", tmp_path / "mine.tables.json").err


def test_a_strategy_that_auto_finds(tmp_path):
    (tmp_path / "cycle.hat").write_text(
        "graph C vertices a, b, c, d edges a -- b -- c -- d -- a lemma it: winning C with hats 3 by auto"
    )
    assert document("strategy", tmp_path / "cycle.hat", "it")["test"]["placements"] == 81


def test_huge_sets_of_guesses_are_cut_short():
    call = (*HINTED[:3], f"s={10**30}", "k=2", "--placement", "random")
    assert len(run(*call).out) < 1000
    first = document(*call)["sages"][0]
    assert first["count"] == 10**30 and len(first["guesses"]) == 1000


def test_no_input_is_overwritten(tmp_path):
    source = tmp_path / "mine.txt"
    source.write_text(text := (PROOFS / "paths.hat").read_text())
    for target in (source, tmp_path / "other.hat"):
        assert run("strategy", source, *PATH[2:], "--tables", target).status == 2
    assert source.read_text() == text and list(tmp_path.iterdir()) == [source]


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (PATH[:4], "needs a value for n"),
        ((*PATH[:4], "n=3"), "do not meet a hypothesis"),
        ((*PATH[:4], "n=300000"), "has 300,000 vertices"),
        ((*PATH, "--placement", "0 1 2"), "that is 4, not 3"),
        ((*PATH, "--placement", ""), "that is 4, not 0"),
        ((*PATH, "--placement", "0 1 2 6"), "v[4] has the colours 0 to 5"),
        ((*PATH, "--placement", "0 1 2 1.5"), "not `1.5`"),
        ((*PATH, "--placement", "v[1]=0 1 2 3"), "every colour, or of none"),
        ((*PATH, "--placement", "v[1]=0"), "no colour to v[2], v[3], v[4]"),
        ((*PATH, "--placement", '{"v[1]": 0, "v[1]": 1}'), "given twice"),
        ((*PATH, "--placement", "[0, 1, true, 2]"), "a list of integers"),
        ((*PATH, "--placement", "[0, 1"), "not valid JSON"),
        ((*PATH, "--placement", "[" * 100_000), "not valid JSON"),
        ((*PATH, "--placement", "@no-such-file"), "cannot be read"),
        ((*PATH, "--placement", "0 0 0 0", "--window", 0), "this game has none"),
        ((*PATH, "--sage", "w"), "no vertex `w`"),
        ((*PATH, "--sage", "v[2]"), "v[2] sees v[1], v[3]"),
        ((*PATH, "--tables", "-", "--placement", "random"), "not both"),
        ((*PATH, "--terms", 5), "for a tower strategy"),
        ((*PATH[:2], "s=2"), "name a lemma before"),
        ((*PATH, "--effort", 0), "at least 1"),
        ((*PATH, "--seed", 1, "--tables", "-"), "--seed is for"),
        ((*HINTED, "--window", 1), "--window goes with"),
        ((*HINTED, "--placement", "0 0"), "with --window"),
        ((*HINTED, "--placement", "0 0", "--window", 1), "does not hold 0"),
        ((*HINTED[:3], "s=1000", "k=2", "--tables", "-"), "do not fit"),
        (("strategy", "no-such-file.hat", "it"), "cannot be read"),
    ],
)
def test_unusable_calls(call, reason):
    done = run(*call)
    assert (done.status, done.out) == (2, "") and reason in done.err


def test_a_refusal_in_json():
    done = run(*PATH[:2], "weak_end", "s=1", "n=1", "--json")
    assert done.status == 2 and "losing" in json.loads(done.out)["diagnostics"][0]["message"]
