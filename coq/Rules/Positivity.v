(** Shearer's lemma: games on which the independence polynomial is positive. *)

From Hat Require Export Rules.Embedding Theory.Chains.

Theorem local_lemma_rule G : rule (Need (Positive G)) (Outcome false G).
Proof. intros w. apply positive_loses. Qed.

Theorem positive_chain_rule G order : rule (Good G ;; Computed G (chain_positive order)) (Positive G).
Proof. intros w [D C]. exact (chain_positive_sound _ _ D C). Qed.

Theorem shearer_rule G order : rule (Good G ;; Computed G (chain_positive order)) (Outcome false G).
Proof. intros w M. apply positive_loses, (positive_chain_rule G order w M). Qed.

(** R is what is left of G, and the conclusion is about the [whole] or about R. *)
Theorem eliminate_rule (whole : bool) (G : scheme) v (R : scheme) : let V := Fixed v in
  rule (Need (Positive (if whole then R else G)) ;; Good G ;; Verify (well_named R) ;; Show (V ∈ G) ;; Show (Guesses G V < Hats G V) ;;
        Each 0 G (Adjacent G $0 V ⇒ Each 1 G (Adjacent G $1 V ⇒ ~ Same $0 $1 ⇒ Show (Adjacent G $0 $1))) ;;
        Each 0 G (~ Same $0 V ⇒ Show ($0 ∈ R)) ;;
        Each 0 R (Show ($0 ∈ G /\ ~ Same $0 V) ;; Each 1 R (Show (Sees R $0 $1 <-> Sees G $0 $1)) ;;
          Adjacent G $0 V ⇒ Show (Hats R $0 = Hats G $0 * (Hats G V - Guesses G V) /\ Guesses R $0 = Guesses G $0 * Hats G V) ;;
          ~ Adjacent G $0 V ⇒ Show (Hats R $0 = Hats G $0 /\ Guesses R $0 = Guesses G $0)))
    (Positive (if whole then G else R)).
Proof.
  intros V w (P & D & N & A & M & C & I & L). enough (E : positive_game (game_at w G) <-> positive_game (game_at w R)) by (destruct whole; apply E, P).
  apply (elimination _ (game_at w R) _ D (NoDup_graph w R N) A M).
  - intros x y X Y S. exact (C x X S y Y).
  - intros u. split; [intros U; apply (L u U) | intros [U X]; apply (I u U X)].
  - intros x y X Y. apply eq_true_iff_eq, (proj1 (proj2 (L x X)) y Y).
  - intros u (_ & _ & X & Y)%L. destruct (adjacent _ _ _) eqn:E; [exact (X E) | apply Y; now apply not_true_iff_false].
Qed.

Theorem degree_rule G (most : expr) :
  rule (Good G ;; Show (Number 2 <= most) ;; Each 0 G (Show (Over Add_up 1 G (Choose (Adjacent G $0 $1) 1 0) <= most) ;;
          Show (Guesses G $0 * most ^ most <= Hats G $0 * (most - 1) ^ (most - 1))))
    (Positive G).
Proof. intros w (D & T & H). apply (small_degrees _ _ D T). intros v V. rewrite count_filter. exact (H v V). Qed.
