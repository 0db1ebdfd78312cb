(** A game whose vertices have other names is the same game. *)

From Hat Require Import Theory.Counting.
From Hat Require Export Theory.Classes.

Definition renames (f : vertex -> vertex) (G H : graph) :=
  NoDup (vertices G) /\ NoDup (vertices H) /\ injects f G H /\ (forall u, u ∈ H -> exists v, v ∈ G /\ f v = u) /\
  forall u v, u ∈ G -> v ∈ G -> sees H (f u) (f v) = sees G u v.
Definition relabels f (G H : game) := renames f G H /\ forall v, v ∈ G -> hats H (f v) = hats G v /\ guesses H (f v) = guesses G v.
Definition inverse (f : vertex -> vertex) (G : graph) u := epsilon (inhabits u) (fun v => v ∈ G /\ f v = u).

Section Renaming.
  Context {f G H} (R : renames f G H).

  Lemma inverse_right u : u ∈ H -> inverse f G u ∈ G /\ f (inverse f G u) = u.
  Proof. intros U. apply (epsilon_spec _ (fun v => v ∈ G /\ f v = u)). now apply R. Qed.

  Lemma renames_back : renames (inverse f G) H G.
  Proof.
    pose proof R as (? & ? & [I J] & _ & A). repeat split; try easy.
    - apply inverse_right.
    - intros u v [_ U]%inverse_right [_ V]%inverse_right. congruence.
    - intros v V. exists (f v). destruct (inverse_right (f v)); auto.
    - intros u v [? U]%inverse_right [? V]%inverse_right. now rewrite <- A, U, V.
  Qed.

  Lemma renames_embedding : embedding f G H.
  Proof. destruct R as (_ & _ & ? & _ & A). split; [easy|]. intros. now rewrite A. Qed.

  Lemma renames_simple : simple H -> simple G.
  Proof. destruct R as (? & _ & [I _] & _ & A). intros [_ L]. split; [easy|]. intros v V. rewrite <- A; auto. Qed.
End Renaming.

Lemma relabels_back {f G H} : relabels f G H -> relabels (inverse f G) H G.
Proof. intros [R L]. split; [now apply renames_back|]. intros u [[A B]%L E]%(inverse_right R). split; congruence. Qed.

Lemma relabels_harder {f G H} : relabels f G H -> harder f G H.
Proof. intros [R L]. split; [now apply renames_embedding|]. intros v ?%L. lia. Qed.

Lemma relabels_good {f G H} : relabels f G H -> good H -> good G.
Proof. intros [R L] [S D]. split; [now apply (renames_simple R)|]. intros v V. destruct (L v V) as [<- <-]. now apply D, R. Qed.

Lemma relabels_outcome (won : bool) f G H : relabels f G H -> (if won then winning else losing) H -> (if won then winning else losing) G.
Proof.
  intros R. destruct won; intros [D W]; pose proof (relabels_good R D); (split; [easy|]).
  - now apply (harder_winnable (relabels_harder (relabels_back R))).
  - contradict W. now apply (harder_winnable (relabels_harder R)).
Qed.

Lemma relabels_hint (won : bool) f G H a b w : relabels f G H -> (forall v, v ∈ G -> f v = b <-> v = a) ->
  let outcome := if won then winning_with_hint else losing_with_hint in outcome H b w -> outcome G a w.
Proof.
  intros R E outcome O. assert (good_with_hint H b w) as (D & B & W) by (destruct won; apply O). pose proof (relabels_good R D).
  destruct (inverse_right (proj1 R) b B) as [A F]. pose proof (proj1 (E _ A) F) as I. rewrite I in A, F.
  destruct (proj2 R a A) as [L _]. rewrite F in L. destruct won; (split; [split; [easy | split; [easy | lia]]|]).
  - rewrite <- I. apply (harder_with_hint (relabels_harder (relabels_back R)) b w); try easy; [congruence | apply O].
  - intros X. apply O. rewrite <- F. apply (harder_with_hint (relabels_harder R) a w); try easy. congruence.
Qed.
