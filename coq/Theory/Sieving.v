(** Stars and the sieve, whose copies read the colour of the hub through a perfect hash family; and the split. *)

From Hat Require Import Theory.Counting.
From Hat Require Export Theory.Joins Theory.Tables.

(** ** Perfect hash families: any g + 1 colours below H stay apart in some row. *)

Definition perfect {A} (row : A -> Prop) (hash : A -> Z -> Z) (H g : Z) := (forall j c, 0 <= hash j c <= g) /\
  forall l, NoDup l -> count l = g + 1 -> (forall c, In c l -> 0 <= c < H) -> exists j, row j /\ NoDup (map (hash j) l).

Lemma few_survive {A} (row : A -> Prop) hash H g (Q : A -> Z -> Prop) : 0 <= g -> perfect row hash H g -> (forall j, row j -> few g (Q j)) ->
  few g (fun c => 0 <= c < H /\ forall j, row j -> Q j (hash j c)).
Proof.
  intros N [_ P] F. apply few_unless; [easy|]. intros l L C I. destruct (P l L C) as (j & J & X); [apply I|].
  apply (few_count _ _ _ (F j J)) in X; [rewrite map_length in X; lia|]. intros x (c & <- & ?)%in_map_iff. now apply I.
Qed.

Lemma few_but g c : 0 <= c <= g -> few g (fun x => 0 <= x <= g /\ x <> c).
Proof. exists (range 0 (c - 1) ++ range (c + 1) g). rewrite app_length, !range_length. split; [lia|]. intros x ?. rewrite in_app_iff, !in_range. lia. Qed.

Fixpoint digits (H : Z) (k : nat) (j : Z) := match k with O => [] | S k => j mod H :: digits H k (j / H) end.

(** The row j looks for the colour among the digits of j - 1. *)
Lemma perfect_exists n H g : 0 <= g -> H ^ (g + 1) <= n -> exists hash, perfect (fun j => 1 <= j <= n) hash H g.
Proof.
  intros G N. exists (fun j c => position (digits H (Z.to_nat (g + 1)) (j - 1)) c mod (g + 1)). split.
  { intros. match goal with |- context [?a mod ?b] => pose proof (Z.mod_pos_bound a b) end. lia. }
  intros l L C B. rewrite <- C, Nat2Z.id in *. assert (exists j, 0 <= j < H ^ count l /\ digits H (length l) j = l) as (j & ? & E).
  { clear - B. induction l as [|c l IH]; [now exists 0|]. destruct IH as (j & ? & E); [auto with datatypes|]. specialize (B c (or_introl eq_refl)).
    exists (c + j * H). cbn [length digits]. rewrite Nat2Z.inj_succ, Z.pow_succ_r, Z.mod_add, Z.div_add, Z.mod_small, Z.div_small by lia.
    split; [nia | now f_equal]. }
  exists (j + 1). split; [lia|]. rewrite Z.add_simpl_r, E. apply NoDup_map_on; [easy|]. intros x y X Y.
  rewrite !Z.mod_small by now split; apply position_bounds. intros P. now rewrite <- (nth_position l x 0), P, nth_position.
Qed.

Definition table_entry (table : list (list Z)) (i j : Z) := nth (Z.to_nat j) (nth (Z.to_nat i) table []) 0.
Definition table_hash table g (j c : Z) := Z.max 0 (Z.min g (table_entry table (j - 1) c)).
Definition is_perfect (table : list (list Z)) (n H g : Z) := let rows := map (fun j => remembered (table_hash table g j) H) (range 1 n) in
  (H <=? g) ||| all (fun l => any (fun row => distinct (map row l)) rows) (combinations (Z.to_nat (g + 1)) (range 0 (H - 1))).

Lemma is_perfect_sound table n H g : 0 <= g -> is_perfect table n H g = true -> perfect (fun j => 1 <= j <= n) (table_hash table g) H g.
Proof.
  intros G T. split; [unfold table_hash; lia|]. intros l N C B. set (sorted := filter (among l) (range 0 (H - 1))).
  assert (P : Permutation sorted l).
  { apply NoDup_Permutation; [apply NoDup_filter, NoDup_range | easy |]. intros c. unfold sorted. rewrite filter_In, among_true, in_range.
    specialize (B c). intuition lia. }
  pose proof (Permutation_length P) as L. apply lazy_or in T as [T|T].
  { pose proof (count_apart (among l) (range 0 (H - 1))) as X. fold sorted in X. rewrite range_length in X. lia. }
  rewrite all_true, <- C, Nat2Z.id, <- L in T. specialize (T _ (combinations_complete _ _)).
  apply any_true in T as (row & (j & <- & J%in_range)%in_map_iff & T%distinct_true). exists j. split; [easy|].
  rewrite (map_ext _ _ (remembered_same _ _)) in T. now rewrite <- P.
Qed.

(** ** Stars: each leaf names his hash of the centre, who names the colours at which all of them are wrong. *)

Theorem star_wins (G : game) centre leaf n hash : good G -> centre ∈ G -> snd centre = [] ->
  perfect (fun j => 1 <= j <= n) hash (hats G centre) (guesses G centre) ->
  (forall j, 1 <= j <= n -> let v := (leaf, [j]) in
    v ∈ G /\ hats G v = guesses G centre + 1 /\ guesses G v = 1 /\ sees G v centre = true /\ sees G centre v = true) -> winnable G.
Proof.
  intros D C E P L. cbv zeta in L. set (hit j (p : placement) := p (leaf, [j]) = hash j (p centre)).
  apply (winnable_by G (fun v p => if v == centre then forall j, 1 <= j <= n -> ~ hit j p else exists j, 1 <= j <= n /\ v = (leaf, [j]) /\ hit j p)); [easy | |].
  - intros p _. destruct (classic (exists j, 1 <= j <= n /\ hit j p)) as [(j & J & ?)|]; [|exists centre; rewrite equal_refl; firstorder].
    exists (leaf, [j]). split; [now apply L|]. destruct (equal_spec ((leaf, [j]) : vertex) centre) as [<-|]; [easy | eauto].
  - intros v V p Q. destruct (equal_spec v centre) as [->|].
    + eapply few_fewer; [apply (few_survive _ _ _ _ (fun j x => 0 <= x <= guesses G centre /\ x <> p (leaf, [j])) (proj2 (proj2 D _ C)) P) | easy |].
      * intros j (X%Q & H & _)%L. apply few_but. lia.
      * intros c (q & R & A & W & <-). split; [auto|]. intros j J. split; [apply P|]. rewrite (A (leaf, [j])) by now apply L. now apply not_eq_sym, W.
    + destruct (classic (exists j, 1 <= j <= n /\ v = (leaf, [j]))) as [(j & J & ->)|]; [|exists []; split; [now apply D | firstorder]].
      destruct (L j J) as (_ & _ & -> & S & _). exists [hash j (p centre)]. split; [easy|]. intros c (q & _ & A & (i & _ & [= <-] & X) & <-).
      left. now rewrite X, (A centre).
Qed.

(** ** The sieve: each copy of J takes its hash of the hub's colour for the colour of z. *)

Section Sieve.
  Variables (a : assembly) (R J : game) (z hub : vertex) (site : vertex -> Prop) (hash : vertex -> Z -> Z).
  Hypotheses (wins : winning J) (Z_in : z ∈ J) (parts : assembled a R (fun v => v = hub) site (fun u => u ∈ J /\ u <> z)).
  Hypotheses (separates : perfect site hash (hats R hub) (guesses J z)) (room : guesses J z < hats J z).
  Hypothesis at_hub : 1 <= hats R hub /\ guesses R hub = guesses J z /\ sees R hub hub <> true.
  Hypothesis at_copies : forall u, u ∈ R -> copied a u = true ->
    (hats R u = hats J (origin a u) /\ guesses R u = guesses J (origin a u)) /\
    (sees R u hub = true <-> sees J (origin a u) z = true) /\ (sees R hub u = true <-> sees J z (origin a u) = true) /\
    forall v, v ∈ R -> copied a v = true -> sees R u v = true <-> slot a u = slot a v /\ sees J (origin a u) (origin a v) = true.

  Theorem sieve_wins : winning R.
  Proof.
    destruct wins as (DJ & s & F & W), parts as (N & K & C & B), (K hub eq_refl) as (H & HC & _). cbv zeta in C.
    assert (D : good R).
    { split; [split; [easy|]|]; intros v V; pose proof (B v V) as X; pose proof (at_copies v V) as Y; destruct (copied a v) eqn:E.
      - apply not_true_is_false. intros [_ S]%Y; try easy. now rewrite (proj2 (proj1 DJ)) in S.
      - subst v. now apply not_true_is_false.
      - destruct Y as [[-> ->] _]; [easy | now apply DJ].
      - subst v. apply DJ in Z_in. lia. }
    split; [easy|]. set (inner j (p : placement) := recolour (fun u => p (copy a j u)) z (hash j (p hub))).
    set (hit j u p := In (inner j p u) (s u (inner j p))).
    apply (winnable_by R (fun v p => if copied a v then hit (slot a v) (origin a v) p else forall j, site j -> hit j z p)); [easy | |].
    - intros p P. apply NNPP. intros X. apply X. exists hub. rewrite HC. split; [easy|]. intros j S. destruct (W (inner j p)) as (u & U & Y).
      + intros u U. unfold inner, recolour. destruct (equal_spec u z) as [->|]; [pose proof (proj1 separates j (p hub)); lia|].
        destruct (C j u) as (V & E & _ & O); try easy. destruct (at_copies _ V E) as [[L _] _]. rewrite O in L. rewrite <- L. auto.
      + destruct (equal_spec u z) as [->|]; [easy|]. destruct X. exists (copy a j u). now destruct (C j u) as (? & -> & -> & ->).
    - intros v V p _. pose proof (B v V) as X. destruct (copied a v) eqn:E.
      + destruct X as (S & [U ?] & X), (at_copies v V E) as ([_ ->] & A & _ & A').
        eapply few_fewer; [apply (fair_few F _ (inner (slot a v) p) U) | easy |]. intros c (q & _ & L & Y & <-).
        unfold hit, inner at 1 in Y. rewrite recolour_other, X in Y by easy. rewrite (fair_alike F _ _ (inner (slot a v) q)); try easy.
        intros u ? ?. unfold inner, recolour. destruct (equal_spec u z) as [->|]; [rewrite L; tauto|].
        destruct (C (slot a v) u) as (? & ? & E1 & E2); try easy. apply L, A'; try easy. now rewrite E1, E2.
      + subst v. eapply few_fewer; [apply (few_survive _ _ _ _ (fun j c => In c (s z (inner j p))) (proj2 (proj2 DJ _ Z_in)) separates) | lia |].
        { intros j _. now apply fair_few. }
        intros c (q & Q & L & Y & <-). split; [auto|]. intros j S. specialize (Y j S). unfold hit, inner at 1 in Y. rewrite recolour_same in Y.
        rewrite (fair_alike F _ _ (inner j q)); try easy. intros u U T. assert (u <> z) by (intros ->; now rewrite (proj2 (proj1 DJ)) in T).
        unfold inner. rewrite !recolour_other by easy. destruct (C j u) as (V' & E' & _ & O); try easy. apply L, (at_copies _ V' E'); [easy | now rewrite O].
  Qed.
End Sieve.

(** ** Edges that never outnumber their ends can each be given an end of their own. *)

Definition covers {E} (a b : E -> Z) (ends : list Z) (l : list E) := forall e, In e l -> In (a e) ends /\ In (b e) ends.

(** Contract the first edge; or, if it is a loop, turn the other edges at its end into loops. *)
Lemma orientation {E} `{Equality E} (l : list E) : NoDup l -> forall a b,
  (forall part ends, NoDup part -> incl part l -> covers a b ends part -> (length part <= length ends)%nat) ->
  exists pick, forall e, In e l -> (pick e = a e \/ pick e = b e) /\ forall f, In f l -> pick e = pick f -> e = f.
Proof.
  induction 1 as [|e l O _ IH]; intros a b S; [now exists a|].
  assert (S' : forall part x ends, NoDup part -> incl part l -> covers a b (x :: ends) (e :: part) -> (length part <= length ends)%nat).
  { intros part x ends N I C%S; [now apply le_S_n | constructor; auto | auto with datatypes]. }
  enough (exists pick x, (x = a e \/ x = b e) /\ forall f, In f l ->
    (pick f = a f \/ pick f = b f) /\ pick f <> x /\ forall g, In g l -> pick f = pick g -> f = g) as (pick & x & X & P).
  { assert (Q : forall f, In f (e :: l) -> f <> e -> In f l) by (intros f [|]; congruence). exists (fun f => if f == e then x else pick f).
    intros f F. destruct (equal_spec f e) as [->|N]; [|destruct (P f (Q f F N)) as (? & ? & ?)]; (split; [easy|]); intros g G;
      destruct (equal_spec g e) as [->|M]; auto; [destruct (P g (Q g G M)) as (_ & ? & _)|]; congruence. }
  destruct (Z.eq_dec (a e) (b e)) as [L|L].
  - destruct (IH (fun f => if a f =? a e then b f else a f) (fun f => if b f =? a e then a f else b f)) as [pick P].
    { intros part ends N I C. apply (S' _ (a e)); try easy. intros f [<-|F%C]; cbn; [auto|]. destruct (Z.eqb_spec (a f) (a e)), (Z.eqb_spec (b f) (a e)); intuition. }
    exists pick, (a e). split; [auto|]. intros f F. destruct (P f F) as [X ?]. assert (~ (a f = a e /\ b f = a e)).
    { intros [? ?]. enough (length [f] <= length (@nil Z))%nat by (cbn in *; lia).
      apply (S' _ (a e)); [now repeat constructor | now intros ? [<-|[]] | intros ? [<-|[<-|[]]]; cbn; auto]. }
    destruct (Z.eqb_spec (a f) (a e)), (Z.eqb_spec (b f) (a e)); repeat split; (easy || lia).
  - set (merged x := if x =? b e then a e else x). destruct (IH (fun f => merged (a f)) (fun f => merged (b f))) as [pick P].
    { intros part ends N I C. unfold merged in C. destruct (classic (In (a e) ends)); [apply (S' _ (b e)) | apply S]; auto with datatypes.
      - intros f [<-|F%C]; cbn; [auto|]. destruct (Z.eqb_spec (a f) (b e)), (Z.eqb_spec (b f) (b e)); intuition.
      - intros f F%C. destruct (a f =? b e), (b f =? b e); tauto. }
    set (own f := if pick f =? merged (a f) then a f else b f).
    assert (M : forall f, In f l -> pick f = merged (own f)) by (intros f [? _]%P; unfold own; destruct (Z.eqb_spec (pick f) (merged (a f))); tauto).
    assert (J : forall f g, In f l -> In g l -> merged (own f) = merged (own g) -> f = g) by (intros f g F G; rewrite <- !M by easy; now apply P).
    assert (exists x, (x = a e \/ x = b e) /\ forall f, In f l -> own f <> x) as (x & ? & X).
    { destruct (classic (exists f, In f l /\ own f = a e)) as [(f & F & X)|X]; [exists (b e) | exists (a e); split; [auto | intros f ? ?; eauto]]. split; [auto|].
      intros g G Y. rewrite (J f g) in X; try congruence. rewrite X, Y. unfold merged. rewrite Z.eqb_refl. now destruct (_ =? _). }
    exists own, x. split; [easy|]. intros f F. split; [unfold own; destruct (_ =? _); auto|]. split; [auto | intros; apply J; congruence].
Qed.

(** ** The split *)

(** A cell is an edge between its row and its column. *)
Definition row_end (c : Z * Z) := 2 * fst c.
Definition column_end (c : Z * Z) := 2 * snd c + 1.
Definition lines (cells : list (Z * Z)) := map (fun i => 2 * i) (nodup Z.eq_dec (map fst cells)) ++ map (fun j => 2 * j + 1) (nodup Z.eq_dec (map snd cells)).

Lemma in_lines cells x : In x (lines cells) <-> exists c, In c cells /\ (x = row_end c \/ x = column_end c).
Proof.
  unfold lines. rewrite in_app_iff, !in_map_iff. setoid_rewrite nodup_In. setoid_rewrite in_map_iff.
  split; [intros [(? & <- & c & <- & ?)|(? & <- & c & <- & ?)]; exists c | intros (c & ? & [->| ->]); [left; exists (fst c) | right; exists (snd c)]]; eauto.
Qed.

Lemma NoDup_lines cells : NoDup (lines cells).
Proof. apply NoDup_append; try (apply NoDup_map_on; [apply NoDup_nodup | lia]). intros x (? & ? & _)%in_map_iff (? & ? & _)%in_map_iff. lia. Qed.

Lemma count_lines cells : length (lines cells) = (length (nodup Z.eq_dec (map fst cells)) + length (nodup Z.eq_dec (map snd cells)))%nat.
Proof. unfold lines. now rewrite app_length, !map_length. Qed.

Lemma five_cells p q : 1 <= p -> 1 <= q -> colouring p q 1 5.
Proof.
  repeat split; try easy. exists (fun _ => 0). split; [easy|]. intros cells _ N L _.
  apply NoDup_incl_length with (l' := list_prod (nodup Z.eq_dec (map fst cells)) (nodup Z.eq_dec (map snd cells))) in N.
  - rewrite prod_length in N. revert N. generalize (length (nodup Z.eq_dec (map fst cells))) (length (nodup Z.eq_dec (map snd cells))).
    intros [|[|[|r]]] [|[|[|c]]]; lia.
  - intros [i j] I. rewrite in_prod_iff, !nodup_In. exact (conj (in_map fst _ _ I) (in_map snd _ _ I)).
Qed.

(** The signal is the cell (x, y). The third sage, if there is one, names all colours but that of the cell. If he is wrong, then x and y
    know that colour, and give each listed cell of it to its row or its column: x names the cell of his column, and y that of his row. *)
Theorem split_stands_for (J : game) S x y (third : option vertex) k m g : good J -> colouring (hats J x) (hats J y) k m -> g <= m ->
  x ∈ J -> y ∈ J -> x <> y -> S x = true -> S y = true -> guesses J x = 1 -> guesses J y = 1 -> is_clique J (fun _ => true) ->
  match third with Some w => w ∈ J /\ w <> x /\ w <> y /\ hats J w = k /\ guesses J w = k - 1 | None => k = 1 end ->
  stands_for J S (hats J x * hats J y) g.
Proof.
  intros D (_ & Q & colour & K & C) M X Y XY SX SY GX GY A T. split; [easy|].
  set (cell (p : placement) := (p x, p y)). set (shade (p : placement) := match third with Some w => p w | None => 0 end).
  set (listed L c := nodup (fun e f => reflect_dec _ _ (equal_spec e f))
    (filter (fun e => among L (hats J y * fst e + snd e) && (colour e =? c)) (list_prod (colours J x) (colours J y)))).
  assert (LI : forall L c i j, In (i, j) (listed L c) <-> 0 <= i < hats J x /\ 0 <= j < hats J y /\ In (hats J y * i + j) L /\ colour (i, j) = c).
  { intros. unfold listed, colours. rewrite nodup_In, filter_In, in_prod_iff, !in_range, <- (among_true L). cbn [fst snd]. lia. }
  destruct (choice (fun (t : list Z * Z) pick => let l := listed (fst t) (snd t) in count (fst t) <= g ->
    forall e, In e l -> (pick e = row_end e \/ pick e = column_end e) /\ forall f, In f l -> pick e = pick f -> e = f)) as [pick P].
  { intros [L c]. cbn [fst snd]. destruct (Z.le_gt_cases (count L) g); [|exists row_end; lia].
    destruct (orientation (listed L c)) with (a := row_end) (b := column_end) as [pick ?]; [| | now exists pick].
    - apply NoDup_nodup.
    - intros part ends N I E. transitivity (length (lines part)).
      2: { apply NoDup_incl_length; [apply NoDup_lines | now intros v (e & ?%E & [->| ->])%in_lines]. }
      rewrite count_lines. apply (C _ c N); [|now intros i j ?%I%LI]. rewrite <- (map_length (fun e => hats J y * fst e + snd e)).
      apply (few_count _ (fun t => In t L)); [exists L; split; [lia | easy] | | now intros t ([i j] & <- & ?%I%LI)%in_map_iff].
      apply NoDup_map_on; [easy|]. intros [i j] [i' j'] (_ & ? & _)%I%LI (_ & ? & _)%I%LI [? ?]%Z.div_mod_unique; cbn in *; auto; congruence. }
  cbv zeta in P. set (owns L (side : Z * Z -> Z) p := In (cell p) (listed L (shade p)) /\ pick (L, shade p) (cell p) = side (cell p)).
  exists (fun p => hats J y * p x + p y), (fun L v p => v = x /\ owns L column_end p \/ v = y /\ owns L row_end p \/ third = Some v /\ p v <> colour (cell p)).
  split; [intros p R; pose proof (R x X); pose proof (R y Y); nia|]. split; [intros p q E; now rewrite (E x), (E y)|]. split.
  - intros L p N R I. destruct (Z.eq_dec (colour (cell p)) (shade p)) as [E|E].
    + assert (O : In (cell p) (listed L (shade p))) by (apply LI; auto).
      destruct (P (L, shade p) N _ O) as [[?|?] _]; [exists y; rewrite SY | exists x; rewrite SX]; unfold owns; auto 6.
    + unfold shade in E. destruct third as [w|]; [exists w; split; [easy | auto 6]|]. specialize (K _ _ (R x X) (R y Y)). unfold cell in E. lia.
  - intros L v N V p R. assert (SEE : forall q u, alike J v p q -> u ∈ J -> u <> v -> p u = q u) by (intros q u E ? ?; apply E, A; auto).
    destruct (classic (third = Some v)) as [->|W].
    + destruct T as (_ & ? & ? & ? & ->). specialize (K _ _ (R x X) (R y Y)). eapply few_fewer; [apply (few_but (k - 1) (colour (p x, p y))); lia | easy |].
      intros c (q & R' & E & [[]|[[]|[_ ?]]] & <-); try easy. rewrite (SEE q x), (SEE q y) by auto. specialize (R' v V). split; [lia | easy].
    + apply few_unless; [now apply D|]. intros l U G I. destruct l as [|c [|d l]].
      { apply D in V. cbn in G. lia. }
      { destruct (I c) as (q & _ & _ & [[-> _]|[[-> _]|[? _]]] & _); [now left | cbn in G; lia.. | easy]. }
      destruct (I c) as (q & _ & E & O & <-), (I d) as (r & _ & E' & O' & <-); auto with datatypes. apply NoDup_cons_iff in U as [[] _]. left.
      assert (SH : v = x \/ v = y -> shade r = shade q) by (unfold shade; destruct third; [intros; rewrite <- (SEE q), <- (SEE r); intuition congruence | easy]).
      destruct O as [[-> [O U]]|[[-> [O U]]|[? _]]], O' as [[? [O' U']]|[[? [O' U']]|[? _]]]; try congruence; rewrite SH in O', U' by auto.
      all: enough (cell r = cell q) as [= ] by easy; apply (P (L, shade q)); try easy; rewrite U, U'; unfold row_end, column_end; cbn [cell fst snd].
      all: now rewrite <- (SEE q), <- (SEE r) by auto.
Qed.
