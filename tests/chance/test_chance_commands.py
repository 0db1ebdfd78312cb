"""`strategy`, `show` and `latex` on the games of chance."""

import json
from pathlib import Path

import pytest
from support import PROOFS, proved, run

TOQUE, TOWERS = PROOFS / "toque.hat", PROOFS / "towers.hat"


@pytest.mark.parametrize("name", ["Tiefenbruck", "tiefenbruck_biased"])
def test_tiefenbruck_is_a345257(name):
    published = Path(__file__).with_name("a345257.txt").read_text().splitlines()[1:]
    assert len(published) == 86
    assert run("strategy", TOWERS, name, "--terms", 86).out.splitlines() == published


def test_one_term():
    assert run("strategy", TOWERS, "Tiefenbruck", "--index", "0o6567700").out == f"{0o6567700} 14\n"
    far = json.loads(run("strategy", TOWERS, "FirstWhite", "--index", 2**500, "--json").out)
    assert (far["offset"], far["terms"]) == (2**500, [500])


def test_a_printed_table_is_a_strategy_too():
    rows = run("strategy", TOQUE, "Covering").out.splitlines()
    assert len(rows) == 5 * 16
    proved(f"toque strategy S on v[1..5] {{ {', '.join(rows)} }} lemma x: chance(S) = 25/32 by exact_chance")


def test_answers_to_a_placement():
    won = run("strategy", TOQUE, "Opposite", "--placement", "0 0 1")
    assert won.out == "a: pass\nb: pass\nc: 1\nthe team wins\n"
    lost = json.loads(run("strategy", TOQUE, "Opposite", "--placement", "1 1 1", "--json").out)
    assert (lost["guesses"], lost["wins"]) == ({"a": 0, "b": 0, "c": 0}, False)
    assert run("strategy", TOQUE, "Opposite", "--sage", "b", "--placement", "a=1 c=1").out == "b: 0\n"


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (("strategy", TOWERS, "Tiefenbruck", "--index", "06567700"), "no leading zero"),
        (("strategy", TOWERS, "Tiefenbruck", "--terms", "0"), "from 1 to"),
        (("strategy", TOWERS, "Tiefenbruck", "--terms", "1", "--index", "1"), "not both"),
        (("strategy", TOWERS, "Tiefenbruck", "--sage", "a"), "but not --sage"),
        (("strategy", TOQUE, "Opposite", "--terms", "3"), "but not --terms"),
        (("strategy", TOQUE, "Opposite", "--placement", "0 2 1"), "the colours 0 to 1"),
        (("strategy", TOQUE, "toque_bound"), "name a strategy"),
    ],
)
def test_unusable_calls(arguments, reason):
    done = run(*arguments)
    assert done.status == 2 and reason in done.err


def test_show_prints_the_strategy():
    assert run("show", TOQUE, "Opposite").out.startswith("toque strategy Opposite on a, b, c {")
