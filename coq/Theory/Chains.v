(** Works out the independence polynomial along a chain of subgraphs. It is kept as a sum of the polynomials of subsets
    of the vertices to come, with integer weights that are multiplied by the hats so far. *)

From Coq Require Import Lqa.
From Hat Require Import Theory.Counting.
From Hat Require Export Theory.Positivity Theory.Tables.

(** The weights are split by whether the next vertex is ruled out. In a leaf, no later one is. *)
Inductive sums := Leaf (weight : Z) | Node (free barred : sums).

Fixpoint plus_leaf w t := match t with Leaf x => Leaf (w + x) | Node a b => Node (plus_leaf w a) b end.
Fixpoint plus_sums s t :=
  match s, t with Leaf w, _ => plus_leaf w t | _, Leaf w => plus_leaf w s | Node a b, Node c d => Node (plus_sums a c) (plus_sums b d) end.
Fixpoint scaled k t := match t with Leaf w => Leaf (k * w) | Node a b => Node (scaled k a) (scaled k b) end.
Fixpoint added_up t := match t with Leaf w => w | Node a b => added_up a + added_up b end.
Definition halves t := match t with Leaf _ => (t, Leaf 0) | Node a b => (a, b) end.

Fixpoint bar (neighbours : list bool) (t : sums) :=
  match neighbours, t with
  | [], _ | _, Leaf 0 => t
  | near :: rest, _ => let (a, b) := halves t in if near then Node (Leaf 0) (bar rest (plus_sums a b)) else Node (bar rest a) (bar rest b)
  end.
Definition trimmed := fold_right (fun near rest => match near, rest with false, [] => [] | _, _ => near :: rest end) [].

Fixpoint sweep (G : game) (t : sums) (l : list vertex) := (0 <? added_up t) &&&
  match l with
  | [] => true
  | v :: rest => let (a, b) := halves t in
      sweep G (plus_sums (scaled (hats G v) (plus_sums a b)) (scaled (- guesses G v) (bar (trimmed (map (adjacent G v) rest)) a))) rest
  end.
Definition chain_positive (order : list vertex) (G : game) := lists order G &&& sweep G (Leaf 1) order.

#[local] Open Scope Q_scope.

Fixpoint weighed (t : sums) (l : list vertex) (F : list vertex -> Q) :=
  match t with Leaf w => inject_Z w * F l | Node a b => weighed a (tl l) (fun m => F (firstn 1 l ++ m)) + weighed b (tl l) F end.

Lemma weighed_plus s : forall t l F, weighed (plus_sums s t) l F == weighed s l F + weighed t l F.
Proof.
  assert (L : forall w t l F, weighed (plus_leaf w t) l F == inject_Z w * F l + weighed t l F).
  { induction t as [|a IH b _]; intros l F; cbn [plus_leaf weighed]; [rewrite inject_Z_plus | rewrite IH; destruct l; cbn [firstn tl app]]; ring. }
  induction s as [|a A b B]; [apply L|]. intros [] l F; cbn [plus_sums]; [rewrite L|]; cbn [weighed]; rewrite ?A, ?B; ring.
Qed.

Lemma weighed_scaled k t : forall l F, weighed (scaled k t) l F == inject_Z k * weighed t l F.
Proof. induction t as [|a A b B]; intros; cbn [scaled weighed]; rewrite ?inject_Z_mult, ?A, ?B; ring. Qed.

Lemma weighed_nil t : forall F, weighed t [] F == inject_Z (added_up t) * F [].
Proof. induction t as [|a A b B]; intros; cbn [added_up weighed tl firstn app]; rewrite ?inject_Z_plus, ?A, ?B; ring. Qed.

Lemma weighed_cons t v l F : weighed t (v :: l) F == weighed (fst (halves t)) l (fun m => F (v :: m)) + weighed (snd (halves t)) l F.
Proof. destruct t; cbn [halves fst snd weighed]; [ring | easy]. Qed.

Lemma weighed_linear r t : forall l F A B, (forall m, F m == A m - r * B m) -> weighed t l F == weighed t l A - r * weighed t l B.
Proof. induction t as [|a IHa b IHb]; intros l F A B E; cbn [weighed]; [rewrite E | rewrite IHa, (IHb _ F A B) by (intros; apply E)]; ring. Qed.

Lemma weighed_bar (near : vertex -> bool) more l : forall t F,
  weighed (bar (trimmed (map near (l ++ more))) t) l F == weighed t l (fun m => F (filter (fun u => negb (near u)) m)).
Proof.
  assert (S : forall x rest t l F, weighed (bar (x :: rest) t) l F ==
    let (a, b) := halves t in weighed (if x then Node (Leaf 0) (bar rest (plus_sums a b)) else Node (bar rest a) (bar rest b)) l F).
  { intros x rest [[]|] ? ?; try easy. destruct x, rest; cbn [bar halves plus_sums plus_leaf Z.add weighed]; ring. }
  assert (N : forall marks t F, weighed (bar marks t) [] F == weighed t [] F).
  { induction marks as [|x rest IH]; intros t F; [easy|]. rewrite S.
    destruct t, x; cbn [halves weighed tl firstn app]; rewrite !IH, ?weighed_plus; cbn [weighed]; change (fun m => F m) with F; ring. }
  induction l as [|u l IH]; intros t F; [now rewrite N, !weighed_nil|]. cbn [app map trimmed fold_right]. fold trimmed.
  transitivity (weighed (bar (near u :: trimmed (map near (l ++ more))) t) (u :: l) F).
  { destruct (near u), (trimmed _); try easy. rewrite S, (weighed_cons t). now destruct (halves t). }
  rewrite S, (weighed_cons t). cbn [filter]. destruct (halves t), (near u); cbn [weighed tl firstn app negb fst snd]; rewrite !IH, ?weighed_plus; ring.
Qed.

Lemma sweep_sound (G : game) more l : (forall v, In v l -> 1 <= hats G v)%Z -> forall t, sweep G t (l ++ more) = true -> 0 < weighed t l (poly G).
Proof.
  induction l as [|v l IH]; intros H t S.
  - rewrite weighed_nil. change (poly G []) with 1. rewrite Qmult_1_r. apply inject_positive. destruct more; apply lazy_and in S; lia.
  - apply lazy_and in S as [_ S]. rewrite weighed_cons. destruct (halves t) as [a b]. apply IH in S; [|auto with datatypes]. cbn [fst snd].
    rewrite !weighed_plus, !weighed_scaled, weighed_plus, weighed_bar, inject_Z_opp in S. rewrite (weighed_linear _ a _ _ _ _ (poly_cons G v)).
    pose proof (inject_positive _ (H v (or_introl eq_refl))). rewrite <- (Qmult_div_r (inject_Z (guesses G v)) (inject_Z (hats G v))) in S by lra.
    unfold apart. fold (ratio G v) in S. nra.
Qed.

Theorem chain_positive_sound order G : good G -> chain_positive order G = true -> positive_game G.
Proof.
  intros D [[N I]%lists_true S]%lazy_and. apply positive_game_iff. split; [easy|]. intros l [? L].
  apply (positive_along G order N); [intros v ?%I; now apply ratio_natural | | split; [easy | now intros v ?%L%I]].
  intros a b ->. apply sweep_sound in S; [cbn [weighed] in S; now rewrite Qmult_1_l in S|]. intros v V. apply D, I. auto with datatypes.
Qed.
