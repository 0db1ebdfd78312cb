"""`show`, `strategy` and the Python API on instances of theorems about functions, graphs and vertices."""

import json

import pytest
from support import PROOFS, run

import hatproof

TEXT = """
import leaves
lemma star(n) for n = 4: winning Rooted(n, parent(i): 1) with hats 2, hats 8 at v[1]
by tree_wins(4, parent(i): 1)
lemma pan: winning Leaf(C(4), v[1]) with hats 3, hats 2 at a, hats 6 at v[1] by leaf_wins(square_wins, v[1])
"""


@pytest.fixture
def file(tmp_path):
    (tmp_path / "mine.hat").write_text(TEXT)
    return tmp_path / "mine.hat"


@pytest.mark.parametrize(
    ("name", "values", "hats"), [("star", {"n": 4}, (8, 2, 2, 2)), ("pan", {}, (6, 3, 3, 3, 2))]
)
def test_an_instance_is_shown_and_played(file, name, values, hats):
    words = [f"{key}={value}" for key, value in values.items()]
    game = hatproof.check_file(file)[name].game(**values)
    assert game.hats == hats
    assert json.loads(run("show", file, name, *words, "--format", "json").out) == game.as_json()
    played = json.loads(run("strategy", file, name, *words, "--json").out)
    assert played["ok"] and played["test"]["exhaustive"]


def test_a_general_theorem_shows_as_text_and_asks_for_an_instance():
    file = PROOFS / "leaves.hat"
    shown = run("show", file, "leaf_wins")
    assert shown.status == 0 and "theorem leaf_wins(G: winning, b: G):" in shown.out
    for call in (["strategy", "leaf_wins"], ["show", "tree_wins", "n=2"], ["show", "Leaf", "--format=svg"]):
        result = run(call[0], file, *call[1:])
        assert result.status == 2 and "declare an instance" in result.err
    with pytest.raises(ValueError, match="declare an instance"):
        hatproof.check_file(file)["tree_wins"].game(n=2)


@pytest.mark.slow
def test_the_outerplanar_record_wins_at_random_placements():
    result = run("strategy", PROOFS / "records.hat", "trefoil_wins", "--json")
    played = json.loads(result.out)
    assert (result.status, played["vertices"], played["test"]["losing"]) == (0, 31, None)
    assert played["test"]["placements"] >= 100 and played["test"]["fewest_right"] >= 1
