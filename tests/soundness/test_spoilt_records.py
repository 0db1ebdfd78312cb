"""The proof of HG(Planar) >= 50, with one thing wrong."""

import re

from support import PROOFS, check

TEXT = (PROOFS / "records.hat").read_text().partition("graph Half")[0]
TABLES = {file.name: file.read_text() for file in PROOFS.glob("records_*.table")}


def first_error(text=TEXT, tables=TABLES, read="none"):
    """Tables are slow to check, so all but one are left as gaps."""
    report = check(re.sub(rf"colouring\(file: (?!{read})\w+\)", "sorry", text), tables)
    return next(str(diagnostic) for diagnostic in report.diagnostics if diagnostic.code != "gap")


def test_a_spoilt_cell_is_answered_with_the_subgraph_that_it_completes():
    rows = [line.split() for line in TABLES["records_13.table"].splitlines() if not line.startswith("#")]
    rows[0][0] = rows[0][3]
    error = first_error(
        tables=TABLES | {"records_13.table": "\n".join(map(" ".join, rows))}, read="records_13"
    )
    assert "wins_12" in error and "are connected, and lie in only" in error
    cells = {(int(i), int(j)) for i, j in re.findall(r"\((\d+), (\d+)\)", error.splitlines()[0])}
    assert (0, 0) in cells and {rows[i][j] for i, j in cells} == {rows[0][0]}
    assert len({i for i, _ in cells}) + len({j for _, j in cells}) < len(cells) <= 12


def test_no_level_can_be_left_out():
    short = TEXT.replace("last_level(wins_6,", "last_level(wins_7,").replace(
        "level_flat(G7, hub, 1250^7, ", ""
    )
    error = first_error(short.replace("fan_flat)))))))", "fan_flat))))))"))
    assert "planar_50: last_level needs its hypotheses to hold" in error and "G.h(z) = 6" in error


def test_the_bound_is_not_one_higher():
    error = first_error(TEXT.replace("planar_50:\n  HG(Planar) >= 50", "planar_50:\n  HG(Planar) >= 51"))
    assert "a lower bound that is large enough" in error and "50 >= 51" in error


def test_the_tables_do_not_serve_for_one_hat_more():
    error = first_error(TEXT.replace("rows: 50, columns: 25", "rows: 51, columns: 25"))
    assert "h(z) = p q" in error
