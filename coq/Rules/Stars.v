(** Stars. *)

From Hat Require Export Checker.Conditions Theory.Sieving.

Definition Star (G : scheme) (centre leaf : string) (n H s : expr) := let C := Fixed (centre, []) in
  Good G ;; Show (C ∈ G /\ Hats G C = H /\ Guesses G C = s) ;;
  Any 0 leaf 1 (1 <= On (Var 0) $0 /\ On (Var 0) $0 <= n ⇒ Show ($0 ∈ G /\ Hats G $0 = s + 1 /\ Guesses G $0 = 1 /\ Sees G $0 C /\ Sees G C $0)).

Lemma star_sound G centre leaf n H s w : means (Star G centre leaf n H s) w blank ->
  (0 <= value w [] s -> exists hash, perfect (fun j => 1 <= j <= value w [] n) hash (value w [] H) (value w [] s)) -> holds w (Outcome true G).
Proof.
  intros (D & (C & A & B) & L) P. change (hats (game_at w G) (centre, []) = value w [] H) in A. change (guesses (game_at w G) (centre, []) = value w [] s) in B.
  destruct P as [hash P]; [rewrite <- B; now apply D|]. split; [exact D|].
  apply (star_wins _ (centre, []) leaf (value w [] n) hash D C eq_refl); rewrite ?A, B; [easy|]. intros j J. exact (L [j] eq_refl J).
Qed.

Theorem star_rule G centre leaf (n H s : expr) : rule (Star G centre leaf n H s ;; Show (H ^ (s + 1) <= n)) (Outcome true G).
Proof. intros w [M N]. apply (star_sound _ _ _ _ _ _ _ M). intros. now apply perfect_exists. Qed.

Theorem star_from_table_rule G centre leaf table n H s :
  rule (Star G centre leaf (Num n) (Num H) (Num s) ;; Verify (is_perfect table n H s)) (Outcome true G).
Proof. intros w [M T]. apply (star_sound _ _ _ _ _ _ _ M). intros S. eexists. exact (is_perfect_sound _ _ _ _ S T). Qed.
