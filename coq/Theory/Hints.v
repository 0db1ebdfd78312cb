(** Games with a hint (Latyshev and Kokhas, section 2.4). *)

From Hat Require Import Theory.Counting.

Lemma in_window h t c : 0 <= c < h -> c = (t + (c - t) mod h) mod h.
Proof. intros. rewrite Zplus_mod_idemp_r, Zplus_minus. symmetry. now apply Z.mod_small. Qed.

Theorem whole_hint_named (G : game) a w : good_with_hint G a w -> w <= guesses G a -> winnable_with_hint G a w.
Proof.
  intros ([_ L] & A & W) N. exists (fun t v _ => if v == a then map (fun i => (t + i) mod hats G a) (range 0 (w - 1)) else []). repeat split.
  - intros _. destruct (equal_spec v a) as [->|]; [rewrite map_length, range_length; lia | now apply L].
  - now intros t t' v _ ->%equal_false.
  - intros p t P _ ?. exists a. split; [easy|]. rewrite equal_refl, in_map_iff. exists ((p a - t) mod hats G a).
    rewrite <- in_window, in_range by auto. pose proof (Z.mod_pos_bound (p a - t) (hats G a)). lia.
Qed.

Theorem hint_as_hats (G H : game) a w : good H -> 1 <= w <= hats G a -> a ∈ G -> harder (fun v => v) (labelled G (recolour (hats G) a w) (guesses G)) H ->
  winnable_with_hint G a w -> winnable H.
Proof.
  intros D W A E (s & F & _ & R). apply (harder_winnable E D). exists (s 0). split; [apply F|]. intros p P.
  pose proof (P a A) as X. cbn in X. rewrite recolour_same in X. apply R; [|lia | rewrite Z.mod_small; lia].
  intros v V%P. cbn in V. unfold recolour in V. destruct (equal_spec v a); subst; lia.
Qed.

(** Of n windows of width w in a row, modulo h, at least n w / h hold the colour c. *)
Lemma windows_miss h w n g c : 1 <= w <= h -> 0 <= n -> (n - g) * h <= n * w ->
  count (filter (fun i => negb ((c - i * w) mod h <? w)) (range 0 (n - 1))) <= g.
Proof.
  intros W N E. pose proof (count_apart (fun i => (c - i * w) mod h <? w) (range 0 (n - 1))) as C. rewrite range_length in C.
  enough (length (map (fun j => (c mod h + j * h) / w)%Z (range 0 (n - g - 1))) <= length (filter (fun i => ((c - i * w) mod h <? w)%Z) (range 0 (n - 1))))%nat as L
    by (rewrite map_length, range_length in L; lia).
  pose proof (Z.mod_pos_bound c h). apply NoDup_incl_length.
  - apply NoDup_map_on; [apply NoDup_range|]. intros i j _ _ X. generalize dependent (c mod h). clear C E. intros. Z.div_mod_to_equations. nia.
  - intros i (j & <- & J%in_range)%in_map_iff. apply filter_In. rewrite in_range. set (x := c mod h + j * h).
    pose proof (Z.mod_pos_bound x w). split.
    + split; [apply Z.div_pos; nia | apply Z.lt_le_pred, Z.div_lt_upper_bound; nia].
    + replace (c - x / w * w) with (x mod w + (c / h - j) * h) by (rewrite Z.mod_eq by lia; unfold x at 1; rewrite Z.mod_eq by lia; ring).
      rewrite Z.mod_add, Z.mod_small; lia.
Qed.

(** The colour x of a new vertex a tells b the window that starts at x w. And a names each x that would mislead b. *)
Theorem hint_passed (G H : game) b w a w' : good_with_hint G b w -> good_with_hint H a w' -> ~ a ∈ G -> harder (fun v => v) G H ->
  sees H a b = true -> sees H b a = true -> (hats G b | w * hats H a) -> (w' - guesses H a) * hats G b <= w' * w ->
  winnable_with_hint G b w -> winnable_with_hint H a w'.
Proof.
  intros (_ & B & W) (D & A & W') N E AB BA [k K] M (s & F & T & R).
  set (old p := carried (fun v => v) G (s ((p a * w) mod hats G b))).
  set (misleading t p := filter (fun i => negb ((p b - t * w - i * w) mod hats G b <? w)) (range 0 (w' - 1))).
  assert (O : forall p, fair H (old p)) by (intros; now apply (carried_fair E)).
  exists (fun t v p => if v == a then map (fun i => (t + i) mod hats H a) (misleading t p) else old p v p). split; [|split].
  - intros t v V. destruct (equal_spec v a) as [->|]; split.
    + intros p. rewrite map_length. apply windows_miss; lia.
    + intros p q S. unfold misleading. rewrite S; [easy | now apply E | easy].
    + intros p. now apply O.
    + intros p q S. rewrite (fair_alike (O p) v p q) by easy. unfold old. destruct (equal_spec v b) as [->|]; [now rewrite S|].
      unfold carried. destruct (find _ _) eqn:X; [|easy]. apply find_some in X as [_ ->%equal_eq]. now apply T.
  - now intros t t' v p ->%equal_false.
  - intros p t P _ I. set (i := (p a - t) mod hats H a) in *. destruct (Z.ltb_spec ((p b - t * w - i * w) mod hats G b) w) as [X|X].
    + destruct (R p ((p a * w) mod hats G b)) as (v & V & Y); [now apply (carried_proper E) | apply Z.mod_pos_bound; lia | |].
      * rewrite Zminus_mod_idemp_r, <- (Z.mod_add _ ((p a - t) / hats H a * k)) by lia.
        replace (p b - p a * w + _) with (p b - t * w - i * w); [easy|]. unfold i. rewrite Z.mod_eq, <- (Z.mul_assoc _ k), <- K by lia. ring.
      * destruct (carried_right E (s ((p a * w) mod hats G b)) p) as (u & U & Z); [now exists v|]. exists u. split; [easy|].
        destruct (equal_spec u a) as [->|]; [|easy]. unfold carried in Z. destruct (find _ _) eqn:Q; [|easy]. now apply find_some in Q as [? ->%equal_eq].
    + exists a. split; [easy|]. rewrite equal_refl, in_map_iff. exists i. split; [symmetry; apply in_window; auto|].
      apply filter_In. rewrite in_range. pose proof (Z.mod_pos_bound (p a - t) (hats H a)). lia.
Qed.
