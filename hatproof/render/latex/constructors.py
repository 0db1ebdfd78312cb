"""The results that proofs rest on, each with its source or, where it is elementary, its reason."""

from typing import NamedTuple


class Constructor(NamedTuple):
    name: str  # as it stands in a sentence
    source: str  # a key of REFERENCES, and a place there
    statement: str
    needs: tuple[str, ...] = ()  # whose notions the statement uses


REFERENCES = {
    "BDO": r"V.~Bla\v{z}ej, P.~Dvo\v{r}\'ak and M.~Opler, \emph{Bears with hats and independence "
    r"polynomials}, "
    "arXiv:2103.07401.",
    "LK": r"A.~Latyshev and K.~Kokhas, \emph{Hat guessing number of planar graphs is at least~22}, "
    r"arXiv:2301.10305.",
    "S": r"J.~B.~Shearer, \emph{On a problem of Spencer}, Combinatorica~5 (1985), 241--245.",
}
_G, _OTHER = r"$\langle G, h, g\rangle$", r"$\langle G', h', g'\rangle$"

CONSTRUCTORS = {
    "embed": Constructor(
        "monotonicity",
        "",
        rf"""
        A game {_G} \emph{{embeds}} in {_OTHER} if an injective map $f\colon V(G) \to V(G')$ keeps arcs,
        and $h'(fv) \le h(v)$ and $g'(fv) \ge g(v)$ for all $v$. If the first game is winning then so is
        the second, since the sages $fv$ can copy the strategy; and if the second is losing then so is
        the first.""",
    ),
    "clique": Constructor(
        "the clique criterion",
        "BDO, Theorem~5",
        r"""
        A game on a complete graph is winning if and only if $\sum_v g(v)/h(v) \ge 1$. If the sum is
        less than~$1$, the game is losing on any graph with these vertices.""",
    ),
    "clique_join": Constructor(
        "the clique join",
        "BDO, Lemma~7",
        rf"""
        Let {_G} and {_OTHER} be winning, let $S$ be a clique of $G$, and let $z$ be a vertex of $G'$.
        Delete $z$, and let each $u \in S$ take over the arcs of $z$, with $g(u)g'(z)$ guesses and
        $h(u)h'(z)$ hats. The resulting game is winning.""",
    ),
    "product": Constructor(
        "the product",
        "LK, Corollary~2.2.1",
        rf"""
        Let {_G} and {_OTHER} be winning. Identify a vertex $u$ of $G$ with a vertex $z$ of $G'$, and
        give it $g(u)g'(z)$ guesses and $h(u)h'(z)$ hats. The resulting game is winning.""",
    ),
    "predictable_join": Constructor(
        "the join with reduction",
        "LK, Theorem~2.3",
        rf"""
        Let {_G} and {_OTHER} be winning, $S \subseteq V(G)$ and $z \in V(G')$. For each $u \in S$ let
        $d(u) \ge 1$ divide both $g(u)$ and $h'(z)$. Suppose that at most one vertex of $S$ sees a
        vertex outside $S$, and that $d = 1$ there. Delete $z$, and let each $u \in S$ take over the
        arcs of $z$, with $g(u)g'(z)/d(u)$ guesses and $h(u)h'(z)/d(u)$ hats. The resulting game is
        winning.""",
    ),
    "substitute": Constructor(
        "substitution",
        "LK, Corollary~2.3.1",
        rf"""
        Let {_G} and {_OTHER} be winning, let $z$ be a vertex of $G'$, and let $d \ge 1$ divide $h'(z)$
        and every $g(u)$. Replace $z$ by a copy of $G$, in which each vertex $u$ becomes a vertex $(z,
        u)$ that takes over the arcs of $z$ and has $g(u)g'(z)/d$ guesses and $h(u)h'(z)/d$ hats. The
        resulting game is winning. We say that the substitution \emph{{reduces by}} $d$.""",
    ),
    "cut": Constructor(
        "the cut lemma",
        "LK, Lemma~2.4 and Corollary~2.4.1",
        """
        Give each vertex an integer rank, so that nobody sees a vertex of higher rank. If for each rank
        the game on the vertices of that rank is losing, then the whole game is losing.""",
    ),
    "remove_half_edges": Constructor(
        "half-edge removal",
        "LK, Theorem~2.5 and Corollary~2.5.1",
        r"""
        Delete an arc $u \to v$ from a game, and give $u$ a total of $g(u)h(v)$ guesses. If the old game
        is winning then so is the new; if the new game is losing then so is the old.""",
    ),
    "glue": Constructor(
        "the gluing theorem",
        "LK, Theorem~2.6",
        rf"""
        Let {_G} and {_OTHER} be losing, with exactly one common vertex $A$, and let $g(A) = g'(A) = s$
        and $h(A) \ge h'(A) = s+1$. Then the union of the games, in which $A$ has the label $s/h(A)$, is
        losing.""",
    ),
    "strong_vertex": Constructor(
        "the strong vertex lemma",
        "LK, Lemma~2.7",
        """
        Let a vertex $A$ with the label $s/(s+1)$ be adjacent to all others. Deleting $A$ and
        multiplying all other numbers of guesses by $s+1$ does not change the outcome of the game.""",
    ),
    "hint_transfer": Constructor(
        "hint transfer",
        "LK, Theorem~2.8",
        r"""
        Let a game be winning with a hint of width $w_B$ at $B$. Add a vertex $A$ and the edge $AB$, and
        let $1 \le w_A \le h(A)$. If $h(B) \mid w_B\,h(A)$ and $w_A w_B \ge (w_A-g(A))\,h(B)$, then the
        new game is winning with a hint of width $w_A$ at $A$, and none at $B$.""",
    ),
    "hint_to_hats": Constructor(
        "the exchange of a hint for hats",
        "",
        """
        If a game is winning with a hint of width $w$ at $v$, then it is winning without the hint once
        $h(v)$ is lowered to $w$, since $v$ can always act as if told the first $w$ colours.""",
    ),
    "remove_leaf": Constructor(
        "leaf removal",
        "LK, proof of Theorem~3.2",
        r"""
        Suppose that $A$ sees nobody but $B$. Delete $A$, and leave $B$ at least one and at most
        $h(B)-\lfloor g(A)h(B)/h(A)\rfloor$ hats. If the new game is losing then so is the old.""",
    ),
    "star": Constructor(
        "the star lemma",
        "LK, Lemma~3.4",
        r"""
        Let $s \ge 1$ and $n \ge H^{s+1}$. The star with the label $s/H$ at its centre and $1/(s+1)$ at
        each of its $n$ leaves is winning.""",
    ),
    "star_from_table": Constructor(
        "the star lemma for hash families",
        "LK, Corollary~3.4.1",
        r"""
        Let a table with $n$ rows, $H$ columns and entries in $\{0, \dots, s\}$ be a \emph{perfect hash
        family}: in any $s+1$ columns (in all columns, if there are fewer), some row has distinct
        entries. Then the star with the label $s/H$ at its centre and $1/(s+1)$ at each of its $n$
        leaves is winning.""",
    ),
    "glued": Constructor(
        "the bound for glued classes",
        "LK, proof of Corollary~3.5.1",
        r"""
        Let $k \ge s$, and suppose that each block of a glued class $\mathcal{C}$ is losing with $s$
        guesses everywhere, $s+1$ hats at its root and $k+1$ hats elsewhere. Then
        $\mathrm{HG}_s(\mathcal{C}) \le k$, by the gluing theorem and induction on the number of blocks.""",
        ("glue",),
    ),
    "shearer": Constructor(
        "Shearer's criterion",
        "S",
        r"""
        Take every arc as an edge, and for a set $U$ of vertices let $Z(U) = \sum_I \prod_{v \in I}
        (-g(v)/h(v))$, where $I$ ranges over the independent subsets of $U$. If the vertices can be
        ordered so that $Z$ is positive on every initial segment, then random hats make all guesses
        wrong with positive probability, and the game is losing.""",
    ),
}
