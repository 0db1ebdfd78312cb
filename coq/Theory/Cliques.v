(** A complete game wins if the sum of g/h is at least 1. *)

From Hat Require Import Theory.Counting.

Definition is_clique (G : graph) (S : vertex -> bool) :=
  forall u v, u ∈ G -> v ∈ G -> S u = true -> S v = true -> u <> v -> sees G u v = true.

Lemma total_except (f g : vertex -> Z) l v : NoDup l -> In v l -> (forall u, In u l -> u <> v -> f u = g u) ->
  total g l = total f l - f v + g v.
Proof.
  intros N (a & b & ->)%in_split E. apply NoDup_remove_2 in N. rewrite !total_app, !total_cons, (total_ext f g a), (total_ext f g b); [lia|..];
    intros u U; (apply E; [auto with datatypes | intros ->; auto with datatypes]).
Qed.

Lemma intervals (size : vertex -> Z) l : NoDup l ->
  exists start, forall r, 0 <= r < total size l -> exists v, In v l /\ start v <= r < start v + size v.
Proof.
  induction 1 as [|x l X _ (start & S)]; [exists size; cbn; lia|]. exists (recolour start x (total size l)). rewrite total_cons. intros r ?.
  destruct (Z.lt_ge_cases r (total size l)); [|exists x; rewrite recolour_same; split; [now left | lia]].
  destruct (S r) as (v & ? & ?); [lia|]. exists v. rewrite recolour_other by congruence. auto with datatypes.
Qed.

(** Modulo N, the colour of v counts N/h times, and he answers for an interval of g N/h sums. *)
Theorem shares_win (G : game) (share : vertex -> Z) whole : good G -> is_clique G (fun _ => true) -> 1 <= whole ->
  (forall v, v ∈ G -> share v * hats G v <= guesses G v * whole) -> whole <= total share (vertices G) -> winnable G.
Proof.
  intros D C W S T. pose proof D as [[ND _] H]. set (N := multiplied (hats G) (vertices G)). set (step v := N / hats G v).
  assert (1 <= N) by apply multiplied_positive, H.
  assert (E : forall v, v ∈ G -> N = hats G v * step v /\ 1 <= step v).
  { intros v V. destruct (multiplied_divides (hats G) _ v V) as [q Q]. fold N in Q. apply H in V. unfold step. rewrite Q, Z.div_mul by lia. nia. }
  assert (N <= total (fun v => guesses G v * step v) (vertices G)).
  { apply (Z.mul_le_mono_pos_l _ _ whole); [lia|]. transitivity (N * total share (vertices G)); [nia|]. rewrite <- !total_scale.
    apply total_le. intros v V. destruct (E v V) as [EN ?]. rewrite EN. specialize (S v V). apply (Z.mul_le_mono_nonneg_l _ _ (step v)) in S; lia. }
  destruct (intervals (fun v => guesses G v * step v) _ ND) as [start I].
  set (weighted (p : placement) := total (fun v => p v * step v) (vertices G)).
  apply (winnable_by G (fun v p => start v <= weighted p mod N < start v + guesses G v * step v)); [easy | |].
  { intros p _. apply I. pose proof (Z.mod_pos_bound (weighted p) N). lia. }
  intros v V p _. destruct (E v V) as [EN ?], (H v V). set (rest := weighted p - p v * step v).
  apply (few_image (fun c => c mod hats G v) _ _ _ _ (few_range (ceil (start v - rest) (step v)) (guesses G v) ltac:(easy))); [easy|].
  intros c (q & Q & A & R & <-). assert (X : weighted q = rest + q v * step v).
  { apply (total_except (fun v => p v * step v) (fun v => q v * step v)); try easy. intros u U ?. rewrite A; auto. }
  exists (q v + - (weighted q / N) * hats G v). rewrite Z.mod_add, Z.mod_small by (auto || lia). split; [|easy].
  rewrite Z.mod_eq in R by lia. revert R. generalize (weighted q / N). rewrite X, EN. intros k R. unfold ceil.
  pose proof (Z.div_mod (- (start v - rest)) (step v)). pose proof (Z.mod_pos_bound (- (start v - rest)) (step v)).
  split; [apply Z.lt_succ_r|]; apply (Z.mul_lt_mono_pos_l (step v)); lia.
Qed.
