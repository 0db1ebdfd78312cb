(** Shearer's local lemma, and ways to show that the independence polynomial is positive (Scott and Sokal 2005). *)

From Coq Require Import Lqa Qpower.
From Hat Require Import Theory.Counting.
From Hat Require Export Theory.Renaming.

(** ** Lists *)

Lemma filter_twice {A} (P Q : A -> bool) l : filter P (filter Q l) = filter (fun x => P x && Q x) l.
Proof. induction l as [|x l IH]; [easy|]. cbn. destruct (Q x); cbn; rewrite IH; now destruct (P x). Qed.

Lemma filter_swap {A} (P Q : A -> bool) l : filter P (filter Q l) = filter Q (filter P l).
Proof. rewrite !filter_twice. apply filter_ext. intros. apply andb_comm. Qed.

Lemma filter_map {A B} (f : A -> B) P l : filter P (map f l) = map f (filter (fun x => P (f x)) l).
Proof. induction l as [|x l IH]; [easy|]. cbn. rewrite IH. now destruct (P (f x)). Qed.

Lemma filter_none {A} (l : list A) : filter (fun _ => false) l = [].
Proof. now induction l. Qed.

Lemma filter_cases {A} (P : A -> bool) l : filter P l = l \/ exists a v b, l = a ++ v :: b /\ P v = false /\ filter P l = filter P (a ++ b).
Proof.
  induction l as [|x l [IH|(a & v & b & -> & E & IH)]]; [now left | |]; cbn [filter].
  - destruct (P x) eqn:E; [left; congruence | right; now exists [], x, l].
  - right. exists (x :: a), v, b. cbn. now rewrite IH.
Qed.

Definition drawn_from (V l : list vertex) := NoDup l /\ incl l V.

Lemma drawn_filter V l P : drawn_from V l -> drawn_from V (filter P l).
Proof. intros [N I]. split; [now apply NoDup_filter | intros v []%filter_In; auto]. Qed.

Lemma drawn_middle V a v b : drawn_from V (a ++ v :: b) -> In v V /\ ~ In v (a ++ b) /\ drawn_from V (a ++ b).
Proof. intros [[? ?]%NoDup_remove I]. repeat split; try easy; [|intros u ?%in_app_iff]; apply I, in_app_iff; cbn; tauto. Qed.

Lemma shorter_ind {A} (P : list A -> Prop) : (forall l, (forall m, (length m < length l)%nat -> P m) -> P l) -> forall l, P l.
Proof. apply (induction_ltof1 _ (@length A)). Qed.

Lemma shorter_middle {A} (a : list A) v b : (length (a ++ b) < length (a ++ v :: b))%nat.
Proof. rewrite !app_length. cbn. lia. Qed.

Lemma shorter_filter {A} P (l : list A) n : (length l < n -> length (filter P l) < n)%nat.
Proof. pose proof (count_apart P l). lia. Qed.

#[local] Hint Resolve drawn_filter shorter_middle shorter_filter : core.
#[local] Open Scope Q_scope.

(** ** The polynomial, and its recurrence *)

Definition ratio (G : game) v := inject_Z (guesses G v) / inject_Z (hats G v).
Definition apart (G : graph) v := filter (fun u => negb (adjacent G v u)).
Definition poly (G : game) l := fold_right Qplus 0 (map (weight G) (independent_sets G l)).

Lemma adjacent_comm G u v : adjacent G u v = adjacent G v u.
Proof. apply orb_comm. Qed.

Lemma inject_positive h : (1 <= h)%Z -> 0 < inject_Z h.
Proof. unfold Qlt. cbn. lia. Qed.

Lemma fraction_le a b c d : (1 <= b -> 1 <= d -> a * d <= c * b -> (inject_Z a / inject_Z b <= inject_Z c / inject_Z d)%Q)%Z.
Proof. destruct b, d; try easy. intros _ _. rewrite <- !Qmake_Qdiv. easy. Qed.

Lemma ratio_natural G v : good G -> v ∈ G -> 0 <= ratio G v.
Proof. intros D V%D. apply (fraction_le 0 1); lia. Qed.

Lemma poly_cons G v l : poly G (v :: l) == poly G l - ratio G v * poly G (apart G v l).
Proof.
  assert (F : forall P, filter (forallb P) (independent_sets G l) = independent_sets G (filter P l)).
  { intros P. induction l as [|u l IH]; [easy|]. cbn [independent_sets filter]. rewrite filter_app, filter_map. cbn [forallb].
    destruct (P u); cbn [independent_sets andb]; [now rewrite <- IH, filter_swap | now rewrite filter_none, app_nil_r]. }
  unfold poly, apart. cbn [independent_sets]. rewrite F. clear F.
  induction (independent_sets G l) as [|s m IH]; cbn [app map fold_right]; [|rewrite IH; ring].
  induction (independent_sets G _) as [|s m IH]; cbn [map fold_right]; [ring|]. rewrite IH. unfold ratio, weight. cbn [fold_right]. ring.
Qed.

Lemma poly_permuted G l m : Permutation l m -> poly G l == poly G m.
Proof.
  intros X. enough (E : forall P, poly G (filter P l) == poly G (filter P m)).
  { assert (T : forall k : list vertex, filter (fun _ => true) k = k) by (induction k; cbn; congruence). now rewrite <- (T l), E, T. }
  induction X as [|v l m _ IH|u v l|l m k _ IH _ IH']; intros P; cbn [filter]; [easy | | | now rewrite IH].
  - destruct (P v); [|easy]. rewrite !poly_cons. unfold apart. now rewrite !filter_twice, !IH.
  - destruct (P u), (P v); try easy. rewrite !poly_cons. unfold apart. cbn [filter]. rewrite (adjacent_comm G v u).
    destruct (adjacent G u v); cbn [negb]; [ring|]. rewrite !poly_cons. unfold apart. rewrite (filter_swap _ _ (filter P l)). ring.
Qed.

Lemma poly_middle G a v b : poly G (a ++ v :: b) == poly G (a ++ b) - ratio G v * poly G (apart G v (a ++ b)).
Proof. rewrite <- poly_cons. apply poly_permuted. symmetry. apply Permutation_middle. Qed.

Definition positive_on (G : game) V := forall l, drawn_from V l -> 0 < poly G l.

Lemma positive_on_filters G V : NoDup V -> (forall P, 0 < poly G (filter P V)) -> positive_on G V.
Proof.
  intros N H l [L I]. rewrite (poly_permuted G l (filter (among l) V)); [easy|]. apply NoDup_Permutation; [easy | now apply NoDup_filter |].
  intros v. rewrite filter_In, among_true. intuition.
Qed.

Lemma positive_game_iff G : positive_game G <-> good G /\ positive_on G (vertices G).
Proof.
  split; intros [D P]; (split; [easy|]); [apply positive_on_filters; [apply D | exact P]|].
  intros A. apply P, drawn_filter. split; [apply D | easy].
Qed.

(** ** Comparison: if F falls no faster than the recurrence says, and L no slower, then F / L grows with the set. *)

Section Comparison.
  Variables (G : game) (V : list vertex) (F L : list vertex -> Q).
  Hypotheses (natural : forall v, In v V -> 0 <= ratio G v) (start : 0 < F []) (positive : forall l, drawn_from V l -> 0 < L l).
  Hypothesis steps : forall a v b, drawn_from V (a ++ v :: b) -> let m := a ++ b in
    F m - ratio G v * F (apart G v m) <= F (a ++ v :: b) /\ L (a ++ v :: b) <= L m - ratio G v * L (apart G v m).

  Lemma quotient_grows l : drawn_from V l -> 0 < F l / L l /\ forall P, F (filter P l) / L (filter P l) <= F l / L l.
  Proof.
    induction l as [l IH] using shorter_ind. intros W.
    enough (H : forall P, F (filter P l) / L (filter P l) <= F l / L l).
    { split; [|easy]. eapply Qlt_le_trans, (H (fun _ => false)). rewrite filter_none.
      apply Qlt_shift_div_l; [apply positive; split; [constructor | easy] | lra]. }
    intros P. destruct (filter_cases P l) as [->|(a & v & b & -> & _ & ->)]; [apply Qle_refl|].
    destruct (drawn_middle _ _ _ _ W) as (R%natural & _ & M), (steps _ _ _ W) as [SF SL], (IH (a ++ b)) as [Q H]; auto.
    apply (Qle_trans _ _ _ (H P)), Qle_shift_div_l; [auto|]. specialize (H (fun u => negb (adjacent G v u))). fold (apart G v (a ++ b)) in H.
    assert (E : forall m, drawn_from V m -> F m == F m / L m * L m) by (intros m ?%positive; field; lra).
    assert (K : drawn_from V (apart G v (a ++ b))) by now apply drawn_filter.
    rewrite (E _ M), (E _ K) in SF. apply positive in K. set (q := F (a ++ b) / _) in *. set (q' := F (apart _ _ _) / _) in *.
    assert (0 <= ratio G v * L (apart G v (a ++ b))) by nra. clearbody q q'. nra.
  Qed.

  Lemma stays_positive l : drawn_from V l -> 0 < F l.
  Proof. intros W. destruct (quotient_grows l W) as [Q _]. apply positive in W. rewrite <- (Qmult_div_r (F l) (L l)); nra. Qed.
End Comparison.

(** ** The local lemma: F counts the placements at which the sages of a list are all wrong. *)

Theorem positive_loses G : positive_game G -> losing G.
Proof.
  intros [D P]%positive_game_iff. split; [easy|]. intros (s & F & R). set (every := placements G (vertices G)).
  set (hit v p := among (s v p) (p v)). set (missed l p := all (fun v => negb (hit v p)) l).
  set (cases l := total (fun p => Z.b2z (missed l p)) every).
  assert (N : forall v, v ∈ G -> (0 <= hats G v)%Z) by (intros v ?%D; lia).
  enough (X : 0 < inject_Z (cases (vertices G))).
  { unfold cases in X. rewrite (total_ext _ (fun _ => 0%Z)), total_constant, Z.mul_0_r in X; [easy|].
    intros p (v & V & E%among_true)%(placements_proper _ _ D)%R. destruct (missed _ p) eqn:M; [|easy].
    apply all_true with (x := v) in M; [|easy]. unfold hit in M. lia. }
  apply (stays_positive G (vertices G) (fun l => inject_Z (cases l)) (poly G)); [auto using ratio_natural | | easy | | split; [apply D | easy]].
  { apply inject_positive. unfold cases, missed. cbn [all]. rewrite total_constant, Z.mul_1_r. unfold every.
    rewrite count_placements by easy. apply multiplied_positive, D. }
  intros a v b (V & O & _ & I)%drawn_middle m. split; [|now rewrite poly_middle; apply Qle_refl]. set (far := apart G v m).
  set (both := total (fun p => Z.b2z (missed far p && hit v p)) every).
  assert (A : (cases m <= cases (a ++ v :: b) + both)%Z).
  { unfold cases, both. rewrite <- total_add. apply total_le. intros p _. destruct (missed m p) eqn:M; [|lia].
    assert (missed far p = true) as -> by (unfold missed in *; rewrite all_true in *; intros u []%filter_In; auto).
    revert M. unfold missed, m. change (@all vertex) with (@forallb vertex). rewrite !forallb_app. cbn [forallb]. lia. }
  assert (B : (both * hats G v <= guesses G v * cases far)%Z).
  { rewrite Z.mul_comm. apply seldom_right_among; try easy; [now apply F|]. intros p q E.
    assert (S : forall u, u ∈ G -> sees G u v = false -> s u p = s u q) by (intros u U ?; apply (fair_alike F _ _ _ U); intros x _ ?; apply E; congruence).
    split; [apply S, D; easy|]. apply eq_true_iff_eq. unfold missed. rewrite !all_true.
    enough (H : forall u, In u far -> hit u p = hit u q) by (split; intros X u U; [rewrite <- H | rewrite H]; auto).
    intros u [U X]%filter_In. unfold hit, adjacent in *. rewrite S, E; auto; [now intros -> | lia]. }
  rewrite Zle_Qle in A, B. rewrite inject_Z_plus in A. rewrite !inject_Z_mult in B. apply Qle_shift_div_l in B; [|now apply inject_positive, D].
  unfold ratio, Qdiv in *. lra.
Qed.

(** ** Subgraphs, with ratios that are no higher *)

Lemma poly_falls G l P : good G -> positive_on G (vertices G) -> drawn_from (vertices G) l -> poly G l <= poly G (filter P l).
Proof.
  intros D H. induction l as [l IH] using shorter_ind. destruct (filter_cases P l) as [->|(a & v & b & -> & _ & ->)]; [intros; apply Qle_refl|].
  intros (R%(ratio_natural _ _ D) & _ & M)%drawn_middle. eapply Qle_trans, IH; auto. rewrite poly_middle.
  assert (0 < poly G (apart G v (a ++ b))) by now apply H, drawn_filter. nra.
Qed.

Theorem positive_within f (G H : game) : good G -> embedding f G (undirected H) ->
  (forall v, v ∈ G -> guesses G v * hats H (f v) <= guesses H (f v) * hats G v)%Z -> positive_game H -> positive_game G.
Proof.
  intros D [[I J] A] R [D' P]%positive_game_iff. apply positive_game_iff. split; [easy|]. cbn in I, A.
  assert (W : forall l, drawn_from (vertices G) l -> drawn_from (vertices H) (map f l)).
  { intros l [N L]. split; [apply NoDup_map_on; auto | intros u (v & <- & ?)%in_map_iff; auto]. }
  refine (stays_positive G _ (poly G) (fun l => poly H (map f l)) _ _ _ _); [auto using ratio_natural | easy | auto |].
  intros a v b (V & _ & M)%drawn_middle m. split; [rewrite poly_middle; apply Qle_refl|]. rewrite map_app. cbn [map]. rewrite poly_middle, <- map_app.
  fold m in M |- *. assert (K : drawn_from (vertices H) (map f (apart G v m))) by now apply W, drawn_filter.
  replace (apart H (f v) (map f m)) with (apart H (f v) (map f (apart G v m))).
  - pose proof (poly_falls H _ (fun u => negb (adjacent H (f v) u)) D' P K) as X. fold (apart H (f v) (map f (apart G v m))) in X.
    assert (ratio G v <= ratio H (f v)) by (apply fraction_le; [apply D | apply D' | apply R]; auto).
    pose proof (ratio_natural G v D V). apply P in K. nra.
  - unfold apart. rewrite !filter_map, filter_twice. f_equal. apply filter_ext_in. intros u U%M.
    pose proof (A u v U V). pose proof (A v u V U). unfold adjacent in *. lia.
Qed.

Lemma relabels_positive f G H : relabels f G H -> positive_game H -> positive_game G.
Proof.
  intros R P. apply (positive_within f G H (relabels_good R (proj1 P))); [| intros v [-> ->]%R; lia | easy].
  destruct (renames_embedding (proj1 R)) as [I A]. split; [exact I|]. intros u v U V E. cbn. unfold adjacent. now rewrite A.
Qed.

(** ** One chain of subgraphs is enough: F is the polynomial of the vertices that pass a test. *)

Theorem positive_along G V : NoDup V -> (forall v, In v V -> 0 <= ratio G v) -> (forall a b, V = a ++ b -> 0 < poly G a) -> positive_on G V.
Proof.
  induction V as [|v V IH] using rev_ind; intros N R C; apply positive_on_filters; try easy. intros P.
  apply NoDup_remove_1 in N. rewrite app_nil_r in N. assert (W : drawn_from V V) by easy.
  assert (H : positive_on G V) by (apply IH; auto with datatypes; intros a b ->; eapply C; now rewrite <- app_assoc).
  rewrite filter_app. cbn [filter]. destruct (P v); [|rewrite app_nil_r; auto].
  specialize (C _ [] (eq_sym (app_nil_r _))). rewrite poly_middle, app_nil_r in *.
  destruct (quotient_grows G V (fun l => poly G (filter P l)) (poly G)) with (l := V) as [Q X]; auto with datatypes; [easy | |].
  { intros a u b (U & _ & M)%drawn_middle m. split; [|rewrite poly_middle; apply Qle_refl]. rewrite (filter_app P a (u :: b)). cbn [filter].
    destruct (P u); rewrite ?poly_middle, <- filter_app; unfold apart; fold m in M |- *; [rewrite filter_swap; apply Qle_refl|].
    pose proof (R u (in_or_app _ _ _ (or_introl U))). pose proof (H _ (drawn_filter _ _ P (drawn_filter _ _ (fun x => negb (adjacent G u x)) M))). nra. }
  specialize (X (fun u => negb (adjacent G v u))). rewrite filter_swap in X. fold (apart G v V) (apart G v (filter P V)) in X.
  assert (0 < poly G (apart G v V)) by now apply H, drawn_filter. apply H in W. specialize (R v ltac:(auto with datatypes)).
  rewrite <- (Qmult_div_r (poly G (filter P V)) (poly G V)), <- (Qmult_div_r (poly G (apart G v (filter P V))) (poly G (apart G v V))) by lra.
  assert (0 <= ratio G v * poly G (apart G v V)) by nra. set (q := _ / poly G V) in *. set (q' := _ / poly G (apart G v V)) in *. clearbody q q'. nra.
Qed.

(** ** A vertex whose neighbours form a clique *)

Section Elimination.
  Variables (G R : game) (v : vertex).
  Hypotheses (D : good G) (N : NoDup (vertices R)) (V : v ∈ G) (misses : (guesses G v < hats G v)%Z).
  Hypothesis clique : forall x y, x ∈ G -> y ∈ G -> adjacent G x v = true -> adjacent G y v = true -> x <> y -> adjacent G x y = true.
  Hypothesis rest : forall u, u ∈ R <-> u ∈ G /\ u <> v.
  Hypothesis same_arcs : forall x y, x ∈ R -> y ∈ R -> sees R x y = sees G x y.
  Hypothesis labels : forall u, u ∈ R -> if adjacent G u v
    then (hats R u = hats G u * (hats G v - guesses G v) /\ guesses R u = guesses G u * hats G v)%Z
    else hats R u = hats G u /\ guesses R u = guesses G u.

  Lemma rest_good : good R.
  Proof.
    split; [split; [easy|]|]; intros u U; pose proof (proj1 (rest u) U) as [X _]; [rewrite same_arcs by easy; now apply D|].
    apply labels in U. apply D in X. pose proof (proj2 D v V). destruct (adjacent G u v); nia.
  Qed.

  Lemma rest_ratio u : u ∈ R -> ratio G u == if adjacent G u v then (1 - ratio G v) * ratio R u else ratio R u.
  Proof.
    intros U. pose proof (labels u U) as L. unfold ratio. destruct (adjacent G u v), L as [-> ->]; [|easy].
    apply rest in U as [[?%inject_positive _]%D _]. destruct (proj2 D v V) as [?%inject_positive _]. rewrite Zlt_Qlt in misses.
    unfold Z.sub. rewrite !inject_Z_mult, inject_Z_plus, inject_Z_opp. field. lra.
  Qed.

  Lemma rest_poly l : drawn_from (vertices R) l ->
    poly G (v :: l) == (1 - ratio G v) * poly R l /\ ((forall u, In u l -> adjacent G u v = false) -> poly G l == poly R l).
  Proof.
    induction l as [[|u l] IH] using shorter_ind; [split; [rewrite poly_cons; cbn; ring | easy]|].
    intros (U & O & W)%(drawn_middle _ []). cbn [app] in *. pose proof (rest_ratio u U) as E.
    destruct (IH l) as [A B], (IH (apart G u l)) as [A' B']; unfold apart; auto. fold (apart G u l).
    assert (X : apart R u l = apart G u l) by (apply filter_ext_in; intros x ?%W; unfold adjacent; now rewrite !same_arcs).
    rewrite (poly_middle G [v] u l), !(poly_cons _ u), X. cbn [app apart filter]. fold (apart G u l). split.
    - destruct (adjacent G u v) eqn:Y; cbn [negb]; [rewrite B' | rewrite A']; try (rewrite A, E; ring).
      intros x [I K]%filter_In. apply not_true_is_false. intros ?. rewrite clique in K; try easy; [apply rest, U | apply rest, W, I | congruence].
    - intros H. rewrite H in E by now left. rewrite E, B, B'; [easy | intros x []%filter_In |]; auto with datatypes.
  Qed.

  Theorem elimination : positive_game G <-> positive_game R.
  Proof.
    assert (M : 0 < 1 - ratio G v).
    { enough (ratio G v < 1) by lra. apply Qlt_shift_div_r; [now apply inject_positive, D | now rewrite Qmult_1_l, <- Zlt_Qlt]. }
    rewrite !positive_game_iff. split; intros [_ P]; (split; [auto using rest_good|]); intros l W.
    - destruct (rest_poly l W) as [E _]. enough (0 < poly G (v :: l)) by nra. apply P. destruct W as [? I].
      split; [constructor; [now intros ?%I%rest | easy] | intros u [<-|?%I%rest]; easy].
    - assert (H : forall m, drawn_from (vertices G) m -> ~ In v m -> 0 < poly G (v :: m) /\ 0 < poly G m).
      { intros m [? I] O. assert (X : drawn_from (vertices R) m) by (split; [easy | intros u U; apply rest; split; [auto | congruence]]).
        assert (0 < poly G (v :: m)) as Y by (rewrite (proj1 (rest_poly m X)); apply P in X; nra). split; [easy|].
        assert (K : drawn_from (vertices R) (apart G v m)) by now apply drawn_filter.
        rewrite poly_cons, (proj2 (rest_poly _ K)) in Y by (intros u [_ ?]%filter_In; rewrite adjacent_comm; lia).
        apply P in K. pose proof (ratio_natural G v D V). nra. }
      destruct (classic (In v l)) as [(a & b & ->)%in_split|]; [|now apply H].
      apply drawn_middle in W as (_ & ? & ?). rewrite poly_middle, <- poly_cons. now apply (H (a ++ b)).
  Qed.
End Elimination.

(** ** Bounded degrees: a vertex with fewer than d neighbours in a set costs it less than a factor c = 1 - 1/d. *)

Section Degree.
  Variables (G : game) (d : Z) (c : Q).
  Let near v l := count (filter (adjacent G v) l).
  Hypotheses (D : good G) (two : (2 <= d)%Z) (half : 1 <= 2 * c) (below : c < 1).
  Hypotheses (bounded : forall v, v ∈ G -> (near v (vertices G) <= d)%Z) (small : forall v, v ∈ G -> ratio G v <= (1 - c) * c ^ (d - 1)).

  Lemma power_step n : c ^ n == c * c ^ (n - 1) /\ 0 < c ^ (n - 1).
  Proof. split; [|apply Qpower_0_lt; lra]. replace n with (1 + (n - 1))%Z at 1 by lia. rewrite Qpower_plus by lra. easy. Qed.

  Lemma near_middle u a v b : near u (a ++ v :: b) = (near u (a ++ b) + Z.b2z (adjacent G u v))%Z.
  Proof. unfold near. rewrite !count_filter, !total_app, total_cons. lia. Qed.

  Lemma near_bounded v l : v ∈ G -> drawn_from (vertices G) l -> (near v l <= d)%Z.
  Proof. intros V%bounded [N I]. rewrite <- V. apply inj_le, NoDup_incl_length; [now apply NoDup_filter|]. intros u. rewrite !filter_In. intuition. Qed.

  Lemma degree_costs l : drawn_from (vertices G) l -> 0 < poly G l /\ forall P n,
    (forall u, In u l -> P u = false -> near u l < d)%Z -> (count l - count (filter P l) <= n)%Z ->
    c ^ n * poly G (filter P l) <= poly G l /\ ((1 <= n)%Z -> c ^ n * poly G (filter P l) < poly G l).
  Proof.
    induction l as [l IH] using shorter_ind. intros W.
    assert (S : forall a v b n, l = a ++ v :: b -> (1 <= n)%Z -> (near v (a ++ b) <= n)%Z ->
      0 < poly G (apart G v (a ++ b)) /\ c ^ n * poly G (apart G v (a ++ b)) < poly G (a ++ b)).
    { intros a v b n -> ? ?. destruct (drawn_middle _ _ _ _ W) as (_ & _ & M). split; [apply IH; unfold apart; auto|]. apply IH; auto.
      - intros u U%M E. apply (near_bounded u _ U) in W. rewrite near_middle, adjacent_comm in W. lia.
      - pose proof (count_apart (adjacent G v) (a ++ b)). unfold near in *. lia. }
    assert (L : 0 < poly G l).
    { destruct l as [|v l]; [easy|]. destruct (drawn_middle _ [] _ _ W) as (V & _ & M), (S [] v l d) as [A B]; auto using near_bounded; [lia|].
      cbn [app] in *. apply small in V. destruct (power_step d) as [E ?]. rewrite E in B. rewrite poly_cons.
      assert (ratio G v <= c * c ^ (d - 1)) by nra. nra. }
    split; [easy|]. intros P n Q K. destruct (filter_cases P l) as [E|(a & v & b & E & X & Y)].
    - rewrite E in *. assert (C : forall k, (0 <= k)%Z -> c ^ k <= 1).
      { apply natlike_ind; [easy|]. intros k _ ?. destruct (power_step (Z.succ k)) as [-> ?]. replace (Z.succ k - 1)%Z with k in * by lia. nra. }
      split; [specialize (C n ltac:(lia)); nra|]. intros ?. destruct (power_step n) as [-> ?]. specialize (C (n - 1)%Z ltac:(lia)).
      assert (c * c ^ (n - 1) < 1) by nra. nra.
    - enough (c ^ n * poly G (filter P l) < poly G l) by (split; intros; lra). rewrite Y in *. subst l.
      destruct (drawn_middle _ _ _ _ W) as (V%small & _ & M), (S a v b (d - 1)%Z) as [A B]; [easy | lia | |].
      { specialize (Q v (in_elt _ _ _) X). rewrite near_middle in Q. lia. }
      destruct (proj2 (IH _ (shorter_middle a v b) M) P (n - 1)%Z) as [C _]; [| rewrite app_length in *; cbn [length] in K; lia |].
      { intros u U%in_app_iff E. specialize (Q u ltac:(apply in_app_iff; cbn; tauto) E). rewrite near_middle in Q. lia. }
      destruct (power_step n) as [-> _]. rewrite poly_middle. clear - A B C V half below.
      assert (ratio G v * poly G (apart G v (a ++ b)) < (1 - c) * poly G (a ++ b)) by nra. nra.
  Qed.
End Degree.

Theorem small_degrees G d : good G -> (2 <= d)%Z ->
  (forall v, v ∈ G -> count (filter (adjacent G v) (vertices G)) <= d /\ guesses G v * d ^ d <= hats G v * (d - 1) ^ (d - 1))%Z -> positive_game G.
Proof.
  intros D T H. apply positive_game_iff. split; [easy|]. intros l.
  assert (E : inject_Z (d - 1) == inject_Z d - 1) by apply (eq_ind_r (fun x => x == _) (Qeq_refl _) (inject_Z_plus d (-1))).
  assert (2 <= inject_Z d) by now rewrite Zle_Qle in T.
  apply (degree_costs G d (inject_Z (d - 1) / inject_Z d)); try easy; [| apply Qlt_shift_div_r; lra | now intros v ?%H |].
  - enough (1 # 2 <= inject_Z (d - 1) / inject_Z d) by lra. apply Qle_shift_div_l; lra.
  - intros v V. eapply Qle_trans; [apply (fraction_le _ _ ((d - 1) ^ (d - 1)) (d ^ d)); [now apply D | lia | apply H in V; lia]|].
    rewrite !Zpower_Qpower, Qdiv_power by lia. replace d with (1 + (d - 1))%Z at 4 by lia. rewrite Qpower_plus, Qpower_1_r by lra.
    assert (0 < inject_Z d ^ (d - 1)) by (apply Qpower_0_lt; lra). apply Qle_lteq. right. rewrite E at 2. field. lra.
Qed.
