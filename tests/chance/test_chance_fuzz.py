"""Damaged sources and certificates get an answer, never a traceback."""

import json
import re
from random import Random

import pytest
from support import check, proved

from hatproof.checker.verify.replaying import definitions_behind, verify_bytes

ROUNDS = 300

SOURCE = """
toque strategy R on v[1..3] { v[i]: if seen(1) = 2 then 0 else pass for i >= 2, v[1]: v[2] mod 2 }
toque strategy T on a, b { a(0): 1, a(1): pass, b: 0 for a = 0, b: pass for a = 1 }
toque strategy C on a, b, c { parity(110, 011) }
tower strategy W { s(white): hat[here + 1], s(black): t, t(white): s, t(black): hat[0] }
lemma r: chance(R) < 1/2 + 1/4 by exact_chance
lemma c: best(toque(3)) = 3/4 proof lower C by exact_chance upper by counting_bound(3) qed
lemma w: chance(W, W, white: 1/3) > 0 by exact_chance
tower strategy F { s: hat[0] }
lemma f: chance(F, white: p) = p^3/p for 0 < p < 1 by exact_chance
lemma g: chance(F) = 1/4 by f
"""


@pytest.mark.slow
def test_damaged_sources():
    random, words, refusals = Random(0), re.findall(r"\w+|\.\.|[<>]=|\S", SOURCE), 0
    alike = [[word for word in words if word[0].isalnum() == wanted] for wanted in (False, True)]
    for _ in range(ROUNDS):
        damaged, k = list(words), random.randrange(len(words))
        replacement = random.choice(alike[words[k][0].isalnum()])
        damaged[k : k + random.choice((1, 1, 1, 2, 3))] = random.choice(([replacement], [replacement], []))
        report = check(" ".join(damaged))
        assert report.ok or report.diagnostics
        refusals += not report.ok
    assert refusals > ROUNDS // 2


def slots(value):
    for key, item in enumerate(value) if isinstance(value, list) else value.items():
        yield value, key
        if isinstance(item, list | dict):
            yield from slots(item)


def test_a_damaged_certificate_proves_only_what_the_source_could():
    random, original = Random(0), proved(SOURCE).certificate()
    for _ in range(ROUNDS):
        document = json.loads(original)
        holder, key = random.choice(list(slots([document["definitions"], document["steps"]])))
        holder[key] = random.choice((-1, 0, 1, 2, 3, 7, True, False, None, [], "a", "pass", [0], [True]))
        report = verify_bytes(json.dumps(document).encode(), "damaged.json")
        if report.ok:
            definitions = "\n".join(definitions_behind(report._printer, list(report.results)))
            played = [r.statement for r in report.results if r.statement.startswith("chance")]
            proved(definitions + "".join(f" lemma x{k}: {s} by exact_chance" for k, s in enumerate(played)))
