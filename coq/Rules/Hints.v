(** Games with a hint. *)

From Hat Require Export Rules.Embedding Theory.Hints.

Theorem hint_base_rule G a (width : expr) :
  rule (Good_with_hint G a width ;; Show (width <= Guesses G (Fixed a))) (Hinted true G a width).
Proof. intros w [D N]. split; [exact D | exact (whole_hint_named _ _ _ D N)]. Qed.

Theorem hint_transfer_rule G b (old : expr) H a (new : expr) : let (A, B) := (Fixed a, Fixed b) in
  rule (Need (Hinted true G b old) ;; Good_from G H ;; Show (A ∈ H /\ 1 <= new /\ new <= Hats H A) ;; Show (~ A ∈ G) ;; Harder false G [] H ;;
        Show (Sees H A B /\ Sees H B A) ;; Show (Hats G B | old * Hats H A) ;; Show ((new - Guesses H A) * Hats G B <= new * old))
    (Hinted true H a new).
Proof.
  intros w ([D W] & F & A & N & E & [S T] & K & M). pose proof (conj (F (proj1 D)) A) as D'. split; [exact D'|].
  exact (hint_passed _ _ _ _ _ _ D D' N E S T K M W).
Qed.

Theorem hint_to_hats_rule G a (width : expr) H :
  rule (Need (Hinted true G a width) ;; (1 <= width ⇒ Good_from G H) ;; Subgraph false G [] H ;;
        Each 0 G (Show (Guesses G $0 <= Guesses H $0) ;;
          Same $0 (Fixed a) ⇒ Show (Hats H $0 <= width) ;; ~ Same $0 (Fixed a) ⇒ Show (Hats H $0 <= Hats G $0)))
    (Outcome true H).
Proof.
  intros w ([(D & A & N) W] & F & E & L). specialize (F (proj1 N) D). split; [easy|]. apply (hint_as_hats _ _ _ _ F N A); [|easy].
  split; [exact E|]. intros v (? & X & Y)%L. split; [|easy]. cbn [hats]. unfold recolour.
  destruct (equal_spec v (vertex_at w [] a)); [now apply X | now apply Y].
Qed.
