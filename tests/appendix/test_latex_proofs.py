import re
from pathlib import Path

import pytest
from support import PROOFS, run
from support.typesetting import flat, needs_publishers, needs_tex, told, typeset, written

from hatproof.appendix.rules.table import PHRASEBOOK
from hatproof.checker.tactics.table import TACTICS

EVERY_RULE = Path(__file__).with_name("every_rule.hat")
TABLES = sorted(PROOFS.glob("records_*.table"))
INTERNAL = re.compile(r"copies\d|hint\}|\{strong\}|\{shared\}|[#@]\d|\?|v\\_\d|by the rule")


def fragment(*arguments):
    status, out, err = run("latex", *arguments)
    assert status == 0, err
    return out


@pytest.fixture(scope="module")
def library():
    return told()


@pytest.fixture(scope="module")
def every_rule():
    return fragment(EVERY_RULE, "--allow-axioms", "--all-conditions")


@pytest.mark.slow
@pytest.mark.parametrize(
    "sentence",
    [
        r"$\mathrm{HG}_{s}(\mathsf{Petal}) = 4s(s+1)-2$",
        r"put $t = s(s+1)$, $H = 4t-2$ and $m = H^{s+1}$, and suppose that $n \ge 2tm$",
        r"\emph{Base, $k = 1$.}",
        r"For $p \in \mathcal{P}_{G}$ and $0 \le t \le h-1$, let $r[p,t]$ be the run",
        "we may fix a placement $p$ at which nobody is right",
        r"$u_{i} \mapsto u_{i-1}$ (if $i \ge k$)",
        r"{\raggedright $\lfloor 58/6 \rfloor = 9$\strut} \\",
        r"S \subseteq \{0,\dots,H-1\}",
        r"\emph{Step from $k$ to $k+1$.}",
        "(the difference is $(s-k)(s-k-1)$, a product of non-negative factors)",
        r"$s+1 \mid t$ (the quotient is $s$)",
        "= 2s$ hats (as $s(4s-1) = 2s(2s-1)+s$)",
        r"$v_{i}^{\mathrm{right}} \mapsto v_{2s+1-i}$",
        "keeps to $2t$ consecutive values",
        r"$22 \le 2^{k}$ (as $2^{5} \le 2^{k}$)",
        r"$\frac{6}{13} + \frac{6}{13} = \frac{12}{13} < 1$ if $1 \le r \le m$",
        "Each new vertex passes a slightly wider hint along the path.",
        r"Let $G$ be a winning game, and let $b$ and $c$ be vertices of $G$.",
        r"$2\sum_{i=1}^{n} i = n(n+1)$",
        r"\prod_{i=a}^{b} x^{e(i)}",
        r"The sage $a$ names $1$ if $\mathit{new}(b)",
        r"Each sage $v_{j}$ with $j < n$ names $1-\mathrm{colour}(v_{j+1})$.",
        r"a second part with $y$ (for $y \in G$ and $\mathit{side}(y) \ne 0$)",
        r"We have $\mathit{gap}(1) \ge d$ and $(\mathit{gap}(1) > d",
    ],
)
def test_the_library_reads_as_mathematics(library, sentence):
    assert sentence in flat(library)


@pytest.mark.slow
def test_every_condition_of_the_library_has_a_short_reason(library):
    assert flat(library).count("the certificate derives this") <= 1 and "suppose not" not in flat(library)


@pytest.mark.slow
def test_the_note_on_the_records_has_what_a_referee_needs():
    text = flat(told(PROOFS / "records.hat", standalone=True))
    assert r"The main results are $\mathrm{HG}(\mathsf{Planar}) \ge 50$" in text
    for label in ("sieve", "split", "cones.cone_wins", "records.Level:figure", "records.trefoil_wins:figure"):
        assert rf"\label{{hatproof:appendix:{label}}}" in text
    assert "with the labels $(m-1)/1250$" in text and "Take $1250^{m}$ copies" in text
    assert r"$50 \le h_{G}(t)$ and $1 \ge g_{G}(t)$ for $t \in G$" in text and "{(a)}" not in text
    tables = [[line.split() for line in path.read_text().splitlines() if line[0] != "#"] for path in TABLES]
    assert len(tables) == 6
    for table in tables:
        for column in zip(*table):
            assert "".join(f"{int(colour):x}" for colour in column) in text


@pytest.mark.slow
def test_results_come_after_what_they_cite(library):
    for match in re.finditer(r"(?:Lemma|Theorem|Proposition)~\\ref\{([^}]*)\}", library):
        assert library.count(rf"\label{{{match[1]}}}") == 1
        assert library.index(rf"\label{{{match[1]}}}") < match.start()


@pytest.mark.slow
def test_no_name_of_the_kernel_shows(library, every_rule):
    for text in (library, every_rule):
        proofs = re.findall(r"\\begin\{proof\}(.*?)\\(?:begin\{(?:hatproof|figure)|subsection)", text, re.S)
        assert len(proofs) > 30 and not INTERNAL.findall(flat("".join(proofs)).replace(r"\#1", ""))


def test_every_rule_of_the_language_has_its_sentences():
    assert set(TACTICS) - set(PHRASEBOOK.tellers) <= {"exact_chance", "counting_bound"}


@pytest.mark.parametrize(
    "sentence",
    [
        "a product of two consecutive integers is not negative",
        "try each residue of $n$ modulo $2$",
        "more guesses never hurt",
        r"identifying $b^{\mathrm{two}}$ (labelled $1/2$) with $b^{\mathrm{one}}$ (labelled $1/3$)",
        r"stays winning without $b \to a$, when the labels become $1/2$ at $a$ and $2/2$ at $b$",
        "Nobody in the second part sees the first",
        "the game without $a$, with the labels $2/3$ at $b$, is losing",
        "so the supposition was false",
        r"no integers satisfy $1 \le n \le 2$ and $n^{2} > 4$",
        "4 faces for 4 vertices and 6 edges",
        "$b$ sees $a$, and guesses $1$, $0$.",
        "the positive values $3/4$, $1/2$ and $5/16$",
        r"Prose can stand inside a proof. \emph{Claim \texttt{edge}.}",
        r"Prose at the end of a file closes its section. \subsection{Verification}",
    ],
)
def test_the_other_rules_are_told(every_rule, sentence):
    assert sentence in flat(every_rule)


def test_a_refutation_is_counted_and_not_printed(tmp_path):
    (tmp_path / "none.lrat").write_text("4 0 1 2 3 0\n")
    source = "graph One vertices a lemma lost: losing One with hats 2 by refutation(file: none)"
    assert "refutes these clauses in 1 step," in flat(written(tmp_path, source))


def test_a_reason_has_the_sign_that_the_hypotheses_give(tmp_path):
    text = flat(written(tmp_path, "lemma a(x, y) for x <= 0, y <= 3: x y >= 3x by arith"))
    assert "the difference is $(-x)(3-y)$, a product of non-negative factors" in text


@pytest.mark.slow
def test_figures_meet_the_hypotheses(library):
    assert r"petals.large_petal}, for $s = 1$ and $n = 144$.}" in flat(library)


@needs_tex
@pytest.mark.parametrize("path", sorted(PROOFS.glob("*.hat")), ids=lambda path: path.name)
def test_each_file_of_the_library_compiles_alone(tmp_path, path):
    (tmp_path / "one.tex").write_text(told(path, standalone=True), encoding="utf-8")
    typeset(tmp_path / "one.tex")


@needs_tex
@pytest.mark.parametrize("packages", ["amsmath,amssymb,tikz", "amsmath,amssymb,amsthm,tikz"])
def test_two_fragments_fit_into_a_paper_with_names_of_its_own(tmp_path, every_rule, packages):
    (tmp_path / "one.tex").write_text(fragment(PROOFS / "paths.hat"), encoding="utf-8")
    (tmp_path / "two.tex").write_text(every_rule.replace(":appendix", ":two"), encoding="utf-8")
    (tmp_path / "paper.tex").write_text(
        rf"\documentclass{{article}}\usepackage{{{packages}}}"
        r"""\newtheorem{theorem}{Theorem}\newtheorem{lemma}[theorem]{Lemma}\newtheorem{definition}{Definition}
        \newcommand{\HG}{H}
        \begin{document}
        \begin{lemma}\label{hinted}\label{clique}
        See Theorem~\ref{hatproof:appendix:paths.hg_path}.\end{lemma}
        \appendix\input{one}\input{two}
        \ifnum\tolerance=200 \else\errmessage{a setting has leaked}\fi
        \end{document}"""
    )
    typeset(tmp_path / "paper.tex")
    assert numbers(tmp_path / "paper.aux")["hatproof:two:embed"] == "B.1"


def numbers(aux):
    return dict(re.findall(r"\\newlabel\{([^}]*)\}\{\{([^}]*)\}", aux.read_text()))


@needs_publishers
@pytest.mark.parametrize(
    "kind",
    ["{amsart}", "[twocolumn]{amsart}", "{llncs}", "[twocolumn]{llncs}", "{elsarticle}", "[5p]{elsarticle}"],
)
def test_the_library_compiles_and_is_numbered_in_the_classes_of_publishers(tmp_path, library, kind):
    (tmp_path / "one.tex").write_text(library, encoding="utf-8")
    packages = re.search(r"^% +(\\usepackage.*)", library, re.M)[1]
    body = r"\begin{document}\section{One}\appendix\input{one}\end{document}"
    (tmp_path / "paper.tex").write_text(rf"\documentclass{kind}{packages}{body}")
    typeset(tmp_path / "paper.tex")
    found = numbers(tmp_path / "paper.aux")
    results = [found[label] for label in re.findall(r"\\begin\{hatproof.*?\\label\{(.*?)\}", library, re.S)]
    assert results == [f"A.{k}" for k in range(1, len(results) + 1)] and len(results) > 50


def test_a_proof_that_auto_found_uses_the_names_of_the_claim(tmp_path):
    text = flat(written(tmp_path, "import paths lemma a: winning P(4) with hats 6, guesses 2 by auto"))
    assert "$A = v_{4}$" in text and r"v\_" not in text


@pytest.mark.parametrize(("only", "is_left"), [("", False), (", x != b", True)])
def test_the_rest_of_a_game_is_mentioned_only_if_a_label_leaves_one(tmp_path, only, is_left):
    source = f"lemma a(G: winning, b: G): winning G with hats 1 at x for x in G{only} by G"
    assert ("the rest of" in flat(written(tmp_path, source))) == is_left
