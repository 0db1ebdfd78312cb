"""Which thing a name means: variables that hide other names, and files that are imported by path."""

import pytest
from support import proved, refused

from hatproof.rules.table import LANGUAGE


def test_a_variable_hides_a_rule_or_an_imported_name():
    proved(
        "import paths lemma a(point, P, sieve) for point >= 1, P >= 1, sieve >= 1: point P sieve >= 1 by arith"
    )


@pytest.mark.parametrize("name", [*LANGUAGE.tactics, "P", "weak_end", "Planar", "Own", "it"])
def test_what_is_hidden_still_serves_where_no_term_can_stand(name):
    proved(f"""import paths  graph Own vertices x
        lemma it({name}) for {name} >= 1: losing P({name}) with hats 3
        proof let t = {name}(1) have h: t >= 1 by arith by weak_end(1, t) qed""")


def test_a_variable_does_not_hide_another():
    refused("lemma a(n, n): 1 = 1 by arith", "bound already")
