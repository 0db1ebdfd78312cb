"""Coq refuses what is false, whatever the kernel and the exporter say."""

import pytest
from coq_support import export, make, needs_coq
from fuzzer import dropped
from near_misses import ATTEMPTS, CAUGHT_ONCE, MISSES, derivation, overlooking
from random_steps import accepted, put_to_coq
from support import PROOFS, run

pytestmark = needs_coq


def test_a_changed_statement_is_refused(tmp_path):
    assert run("coq", PROOFS / "paths.hat", "-o", tmp_path, "--only", "hg_path").status == 0
    done = make(tmp_path)
    assert done.returncode == 0 and "Theorems.hg_path" in done.stdout, done.stdout
    statements = tmp_path / "Paper" / "Statements.v"
    text = statements.read_text()
    assert text.count("HG_eq s Path (4 * s - 2)") == 1
    statements.write_text(text.replace("HG_eq s Path (4 * s - 2)", "HG_eq s Path (4 * s - 1)"))
    done = make(tmp_path)
    assert done.returncode != 0 and 'expected to have type "Statements.hg_path"' in " ".join(
        done.stdout.split()
    )


@pytest.mark.parametrize("mistake", CAUGHT_ONCE)
def test_a_false_theorem_of_a_forgetful_kernel_is_refused(mistake, tmp_path):
    with overlooking(mistake):
        assert export(tmp_path, derivation(MISSES[mistake], ATTEMPTS[mistake][0])).status == 0
    done = make(tmp_path / "out")
    assert done.returncode != 0 and 'The term "eq_refl" has type "true = true"' in " ".join(
        done.stdout.split()
    )


def test_the_random_test_notices_a_step_that_coq_refuses(tmp_path):
    with dropped("hint_transfer", "h(B) | w_B h(A)"):
        theorems = accepted(60, recipes=("hint_transfer",))
    *_, faults = put_to_coq(theorems, tmp_path)
    assert faults and all(fault.endswith("by hint_transfer") for fault in faults)
