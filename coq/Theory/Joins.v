(** Joins (Latyshev and Kokhas, 2.2 and 2.3), at any set of vertices at once. *)

From Hat Require Import Theory.Counting.
From Hat Require Export Theory.Cliques.

Record assembly := Assembly { copied : vertex -> bool; slot : vertex -> vertex; origin : vertex -> vertex; copy : vertex -> vertex -> vertex }.

(** The vertices of R are the kept ones, and for each site a copy of each vertex of the piece. *)
Definition assembled (a : assembly) (R : graph) (kept site piece : vertex -> Prop) :=
  NoDup (vertices R) /\
  (forall v, kept v -> v ∈ R /\ copied a v = false /\ slot a v = v) /\
  (forall z u, site z -> piece u -> let v := copy a z u in v ∈ R /\ copied a v = true /\ slot a v = z /\ origin a v = u) /\
  (forall v, v ∈ R -> if copied a v then site (slot a v) /\ piece (origin a v) /\ copy a (slot a v) (origin a v) = v else kept v).

(** R is the base with a copy of the piece for each site. A shared vertex is not copied: one of the base takes its arcs. *)
Definition with_copies {A} (a : assembly) (R base piece : graph) (site : vertex -> Prop) (shared : list A) (old : A -> vertex) (new : A -> vertex -> vertex) :=
  assembled a R (fun v => v ∈ base) site (fun u => u ∈ piece /\ ~ exists x, In x shared /\ u = old x) /\
  forall u v, u ∈ R -> v ∈ R -> sees R u v = true <->
    match copied a u, copied a v with
    | false, false => sees base u v = true
    | true, true => slot a u = slot a v /\ sees piece (origin a u) (origin a v) = true
    | true, false => exists x, In x shared /\ v = new x (slot a u) /\ sees piece (origin a u) (old x) = true
    | false, true => exists x, In x shared /\ u = new x (slot a v) /\ sees piece (old x) (origin a v) = true
    end.

(** The part S of J can stand for a sage with h hats and g guesses: its colours make a signal, and if the sages
    of S are told a list of g signals that holds the true one, then somebody in J is right. *)
Definition stands_for (J : game) (S : vertex -> bool) h g := good J /\
  exists (signal : placement -> Z) (right : list Z -> vertex -> placement -> Prop),
    (forall p, proper J p -> 0 <= signal p < h) /\
    (forall p q, (forall u, u ∈ J -> S u = true -> p u = q u) -> signal p = signal q) /\
    (forall L p, count L <= g -> proper J p -> In (signal p) L -> exists v, v ∈ J /\ right (if S v then L else []) v p) /\
    (forall L v, count L <= g -> v ∈ J -> knows J v (right L v)).

Definition copy_at (a : assembly) (R : game) (I : graph) z := labelled I (fun u => hats R (copy a z u)) (fun u => guesses R (copy a z u)).

(** Each site of O gives way to a copy of I, whose part S takes over its arcs. *)
Definition grafted (a : assembly) (R O : game) (site : vertex -> Prop) (I : graph) (S : vertex -> bool) :=
  let outward v := copied a v = false \/ S (origin a v) = true in
  (forall z, site z -> z ∈ O) /\ assembled a R (fun v => v ∈ O /\ ~ site v) site (fun u => u ∈ I) /\
  (forall v, v ∈ R -> copied a v = false -> hats R v = hats O v /\ guesses R v = guesses O v) /\
  forall u v, u ∈ R -> v ∈ R -> sees R u v = true <->
    copied a u = true /\ copied a v = true /\ slot a u = slot a v /\ sees I (origin a u) (origin a v) = true \/
    outward u /\ outward v /\ sees O (slot a u) (slot a v) = true.

Theorem graft_wins a R O site I S : winning O -> grafted a R O site I S ->
  (forall z, site z -> stands_for (copy_at a R I z) S (hats O z) (guesses O z)) -> winning R.
Proof.
  intros (DO & s & F & W) (SITE & (N & K & C & B) & L & A) ST. cbv zeta in *.
  assert (SO : forall v, v ∈ R -> slot a v ∈ O).
  { intros v V%B. destruct (copied a v); [now apply SITE|]. destruct (K v V) as (_ & _ & ->). apply V. }
  assert (D : good R).
  { split; [split; [easy|]|]; intros v V; pose proof (B v V) as X.
    - apply not_true_is_false. intros [(E & _ & _ & Y)|(_ & _ & Y)]%A; try easy; [|rewrite (proj2 (proj1 DO)) in Y; auto; easy].
      rewrite E in X. destruct X as ([[[_ T] _] _]%ST & ? & _). cbn in T. now rewrite T in Y.
    - destruct (copied a v) eqn:E; [destruct X as ([[_ T] _]%ST & ? & <-); now apply T | destruct (L v V E) as [-> ->]; now apply DO]. }
  split; [easy|].
  destruct (choice (fun z (x : (placement -> Z) * (list Z -> vertex -> placement -> Prop)) => site z -> let J := copy_at a R I z in
    (forall p, proper J p -> 0 <= fst x p < hats O z) /\
    (forall p q, (forall u, u ∈ J -> S u = true -> p u = q u) -> fst x p = fst x q) /\
    (forall L p, count L <= guesses O z -> proper J p -> In (fst x p) L -> exists v, v ∈ J /\ snd x (if S v then L else []) v p) /\
    (forall L v, count L <= guesses O z -> v ∈ J -> knows J v (snd x L v)))) as [x X].
  { intros z. destruct (classic (site z)) as [(_ & signal & right & ?)%ST|]; [now exists (signal, right) | now exists (fun _ => 0, fun _ _ _ => True)]. }
  cbv zeta in X. set (inner (p : placement) z u := p (copy a z u)).
  set (outer p v := if excluded_middle_informative (site v) then fst (x v) (inner p v) else p v).
  assert (PI : forall p z, proper R p -> site z -> proper (copy_at a R I z) (inner p z)) by (intros p z P ? u ?; now apply P, C).
  assert (AO : forall v p q, v ∈ R -> copied a v = false \/ S (origin a v) = true -> alike R v p q -> s (slot a v) (outer p) = s (slot a v) (outer q)).
  { intros v p q V M E. apply (fair_alike F); [auto|]. intros z ? ?. unfold outer. destruct (excluded_middle_informative _) as [Y|Y].
    - apply (X z Y). intros u U ?. destruct (C z u Y U) as (? & _ & E1 & E2). apply E, A; try easy. right. rewrite E1, E2. auto.
    - destruct (K z) as (? & ? & E1); [easy|]. apply E, A; try easy. right. rewrite E1. auto. }
  apply (winnable_by R (fun v p => let z := slot a v in let u := origin a v in
    if copied a v then snd (x z) (if S u then s z (outer p) else []) u (inner p z) else In (p v) (s z (outer p)))); [easy | |]; cbv zeta.
  - intros p P. destruct (W (outer p)) as (z & V & Y).
    + intros z V. unfold outer. destruct (excluded_middle_informative _) as [Y|Y]; [apply (X z Y); auto|].
      destruct (K z) as (V' & E & _); [easy|]. rewrite <- (proj1 (L z V' E)). auto.
    + unfold outer at 1 in Y. destruct (excluded_middle_informative _) as [T|T].
      * apply (X z T) in Y as (u & U & Y); [|now apply F | auto]. exists (copy a z u). now destruct (C z u T U) as (? & -> & -> & ->).
      * exists z. now destruct (K z) as (? & -> & ->).
  - intros v V p P. pose proof (B v V) as Y. destruct (copied a v) eqn:E.
    + destruct Y as (T & U & Y). destruct (X _ T) as (_ & _ & _ & KN). eapply few_fewer.
      * apply (KN (if S (origin a v) then s (slot a v) (outer p) else []) (origin a v)); [|easy | now apply (PI p)].
        destruct (S _); [apply F | apply DO]; auto.
      * cbn. now rewrite Y.
      * intros c (q & Q & AL & RI & <-). exists (inner q (slot a v)). split; [auto|]. split; [|split; [|unfold inner; now rewrite Y]].
        -- intros u U' ?. destruct (C _ u T U') as (? & ? & E1 & E2). apply AL, A; try easy. left. now rewrite E1, E2.
        -- destruct (S _) eqn:?; [rewrite (AO v p q)|]; auto.
    + eapply few_fewer; [apply (fair_few F (slot a v) (outer p)); auto | |].
      * destruct (K v Y) as (_ & _ & ->), (L v V E). lia.
      * intros c (q & _ & ? & ? & <-). rewrite (AO v p q); auto.
Qed.

(** In both joins a colour is a pair, whose first half is played in the inner game. *)
Section Pairs.
  Variables (I : game) (S : vertex -> bool) (h g : Z) (H G d : vertex -> Z).
  Hypotheses (wins : winning I) (hats_positive : 1 <= h) (guesses_natural : 0 <= g).
  Hypothesis divisors : forall u, u ∈ I -> S u = true -> 1 <= d u /\ (d u | guesses I u) /\ (d u | h).
  Hypothesis labels : forall u, u ∈ I ->
    if S u then H u = hats I u * (h / d u) /\ G u = guesses I u / d u * g else H u = hats I u /\ G u = guesses I u.

  Let J := labelled I H G.
  Let low (p : placement) u := p u mod hats I u.
  Let high (p : placement) u := p u / hats I u.

  Lemma quotients u : u ∈ I -> S u = true ->
    1 <= d u /\ h = d u * (h / d u) /\ 1 <= h / d u /\ guesses I u = d u * (guesses I u / d u) /\ 0 <= guesses I u / d u.
  Proof. intros U E. destruct (divisors u U E) as (? & [x X] & [y Y]). apply wins in U. rewrite X, Y, !Z.div_mul by lia. nia. Qed.

  Lemma pairs_good : good J.
  Proof.
    split; [apply wins|]. intros u U. pose proof (labels u U). pose proof (quotients u U). apply wins in U. cbn. destruct (S u); [nia | lia].
  Qed.

  Lemma low_proper p : proper I (low p).
  Proof. intros u U%wins. apply Z.mod_pos_bound. lia. Qed.

  Lemma high_bounds p u : proper J p -> u ∈ I -> S u = true -> 0 <= high p u < h / d u.
  Proof.
    intros P U E. specialize (P u U). pose proof (labels u U) as L. rewrite E in L. apply wins in U. cbn in P.
    split; [apply Z.div_pos | apply Z.div_lt_upper_bound]; lia.
  Qed.

  Lemma low_alike s v p q : fair I s -> v ∈ I -> alike J v p q -> s v (low p) = s v (low q).
  Proof. intros F V A. apply (fair_alike F); [easy|]. intros u ? ?. unfold low. now rewrite A. Qed.

  Lemma outsider_knows s v (right : placement -> Prop) : fair I s -> v ∈ I -> S v = false ->
    (forall p, right p -> In (low p v) (s v (low p))) -> knows J v right.
  Proof.
    intros F V E R p _. pose proof (labels v V) as L. rewrite E in L. eapply few_fewer; [apply (fair_few F v (low p) V) | cbn; lia |].
    intros c (q & Q & A & X%R & <-). rewrite (low_alike s v p q) by easy. specialize (Q v V). cbn in Q.
    unfold low at 1 in X. now rewrite Z.mod_small in X by lia.
  Qed.

  (** The signal is the sum of the second halves. *)
  Theorem clique_stands_for : (forall u, d u = 1) -> is_clique I S -> stands_for J S h g.
  Proof.
    intros ONE C. split; [apply pairs_good|]. pose proof wins as (D & s & F & W).
    set (added p := total (fun u => if S u then high p u else 0) (vertices I)).
    exists (fun p => added p mod h), (fun L v p => In (low p v) (s v (low p)) /\ (S v = true -> In (added p mod h) L)).
    split; [intros; apply Z.mod_pos_bound; lia|]. split; [|split].
    - intros p q E. f_equal. apply total_ext. intros u U. destruct (S u) eqn:?; [|easy]. unfold high. now rewrite E.
    - intros L p _ _ ?. destruct (W _ (low_proper p)) as (v & ? & ?). exists v. now destruct (S v).
    - intros L v N V. destruct (S v) eqn:E; [|now apply (outsider_knows s)]. intros p _.
      pose proof (labels v V) as LV. rewrite E, ONE, !Z.div_1_r in LV. eapply few_fewer.
      + apply (few_product _ g _ (fun x c => exists t, In t L /\ c = hats I v * ((t - (added p - high p v)) mod h) + x) (fair_few F v (low p) V)); [easy|].
        intros x _. eapply few_image; [apply (few_among g (fun t => In t L) L); easy | easy | intros c T; exact T].
      + cbn. lia.
      + intros c (q & Q & A & [X Y] & <-). exists (low q v). rewrite (low_alike s v p q) by easy. split; [easy|]. exists (added q mod h).
        split; [auto|]. pose proof (high_bounds q v Q V E) as B. rewrite ONE, Z.div_1_r in B.
        rewrite Zminus_mod_idemp_l. replace (added q - _) with (high q v); [rewrite Z.mod_small by easy; apply Z_div_mod_eq_full|].
        unfold added. rewrite (total_except (fun u => if S u then high p u else 0) (fun u => if S u then high q u else 0) _ v), E; [lia | apply D | easy |].
        intros u U ?. destruct (S u) eqn:?; [|easy]. unfold high. rewrite A; auto.
  Qed.

  Definition looks_out u := u ∈ I /\ S u = true /\ exists v, v ∈ I /\ S v = false /\ sees I u v = true.

  (** Whoever sees S can tell who in it is right, but for the one who looks out. That sage sends the signal. *)
  Theorem predictable_stands_for : (forall u, looks_out u -> d u = 1) -> (forall u v, looks_out u -> looks_out v -> u = v) -> stands_for J S h g.
  Proof.
    intros ONE UNIQUE. split; [apply pairs_good|]. pose proof wins as (D & s & F & W).
    set (out u := if excluded_middle_informative (looks_out u) then true else false).
    assert (OUT : forall u, out u = true <-> looks_out u) by (intros u; unfold out; now destruct (excluded_middle_informative _)).
    set (hit p u := S u && negb (out u) && among (s u (low p)) (low p u)).
    set (sender p := match find (hit p) (vertices I) with None => find out (vertices I) | found => found end).
    set (group p u := if out u then 0 else position (s u (low p)) (low p u) / (guesses I u / d u)).
    set (signal p := match sender p with Some u => (h / d u) * group p u + high p u | None => 0 end).
    assert (SE : forall p u, sender p = Some u -> u ∈ I /\ S u = true /\ (out u = false -> In (low p u) (s u (low p)))).
    { intros p u. unfold sender. destruct (find (hit p) _) eqn:E.
      - intros [= ->]. apply find_some in E as [? E]. unfold hit in E. rewrite <- (among_true (s u (low p))). repeat split; (easy || lia).
      - intros [? X]%find_some. rewrite X. now apply OUT in X as (? & ? & _). }
    assert (GR : forall p u, u ∈ I -> S u = true -> In (low p u) (s u (low p)) ->
      let n := guesses I u / d u in 0 <= group p u < d u /\ 0 <= position (s u (low p)) (low p u) - n * group p u < n).
    { intros p u U E R n. destruct (position_bounds (s u (low p)) (low p u)) as [? B]. specialize (B R).
      pose proof (proj1 (F u U) (low p)). pose proof (quotients u U E) as Q. fold n in Q. unfold group. fold n. clearbody n.
      destruct (out u) eqn:X; [apply OUT, ONE in X; lia|]. assert (0 < n) by nia. rewrite <- Z.mod_eq by lia.
      split; [split; [apply Z.div_pos | apply Z.div_lt_upper_bound] | apply Z.mod_pos_bound]; lia. }
    exists signal, (fun L v p => In (low p v) (s v (low p)) /\ (S v = true -> sender p = Some v /\ In (signal p) L)). split; [|split; [|split]].
    - intros p P. unfold signal. destruct (sender p) as [u|] eqn:E; [|lia]. apply SE in E as (U & E & R).
      pose proof (high_bounds p u P U E). pose proof (quotients u U E). enough (0 <= group p u < d u) by nia.
      destruct (out u) eqn:X; [unfold group; rewrite X; lia | apply GR; auto].
    - intros p q E. assert (X : forall u, u ∈ I -> S u = true -> out u = false -> s u (low p) = s u (low q) /\ low p u = low q u).
      { intros u U SU O. unfold low at 3 4. rewrite E by easy. split; [|easy]. apply (low_alike s); try easy. intros v V ?. apply E; [easy|].
        apply not_false_is_true. intros ?. apply not_true_iff_false in O. apply O, OUT. repeat split; eauto. }
      assert (Y : sender q = sender p).
      { unfold sender. replace (find (hit q) (vertices I)) with (find (hit p) (vertices I)); [easy|]. clear - X.
        induction (vertices I) as [|u l IH]; [easy|]. cbn [find]. rewrite IH by auto with datatypes. replace (hit q u) with (hit p u); [easy|].
        unfold hit. destruct (S u) eqn:?, (out u) eqn:?; try easy. now destruct (X u) as [-> ->]; auto with datatypes. }
      unfold signal. rewrite Y. destruct (sender p) as [u|] eqn:Z; [|easy]. apply SE in Z as (U & SU & _).
      unfold group, high. rewrite (E u) by easy. destruct (out u) eqn:O; [easy|]. now destruct (X u) as [-> ->].
    - intros L p _ _ IN. destruct (W _ (low_proper p)) as (v & V & R). destruct (S v) eqn:E; [|exists v; now rewrite E].
      enough (exists u, sender p = Some u /\ In (low p u) (s u (low p))) as (u & U & ?) by (exists u; now destruct (SE _ _ U) as (? & -> & _)).
      unfold sender. destruct (find (hit p) _) as [u|] eqn:X.
      + exists u. apply find_some in X as [_ X]. unfold hit in X. rewrite <- (among_true (s u (low p))). split; [easy | lia].
      + pose proof (find_none _ _ X v V) as Y. unfold hit in Y. pose proof R as R'%among_true. exists v. split; [|easy].
        destruct (find out _) as [u|] eqn:O; [apply find_some in O as [_ O]; f_equal; apply UNIQUE; apply OUT | pose proof (find_none _ _ O v V)]; lia.
    - intros L v N V. destruct (S v) eqn:E; [|now apply (outsider_knows s)]. intros p _.
      pose proof (labels v V) as LV. rewrite E in LV. pose proof (quotients v V E) as Q. set (n := guesses I v / d v) in *. set (m := h / d v) in *.
      eapply few_fewer.
      + apply (few_product _ g _ (fun j c => exists t, In t L /\ c = hats I v * (t mod m) + nth (Z.to_nat (n * (t / m) + j)) (s v (low p)) 0)
          (few_range 0 n ltac:(lia))); [easy|].
        intros j _. eapply few_image; [apply (few_among g (fun t => In t L) L); easy | easy | intros c T; exact T].
      + cbn. lia.
      + intros c (q & P & A & [X [Y Z]] & <-); [easy|]. pose proof (high_bounds q v P V E) as B. fold m in B. eexists. split; [apply (GR q v V E X)|].
        exists (signal q). split; [easy|]. unfold signal. rewrite Y. fold m n.
        rewrite <- (Z.mod_unique_pos _ m (group q v) (high q v)), <- (Z.div_unique_pos _ m (group q v) (high q v)) by easy.
        rewrite Zplus_minus, (low_alike s v p q), nth_position by easy. apply Z_div_mod_eq_full.
  Qed.
End Pairs.
