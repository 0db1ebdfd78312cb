(** Sums over lists and over placements, and the bound that the sum of g/h puts on any game. *)

From Hat Require Export Theory.Strategies.

Section Totals.
  Context {A : Type}.
  Implicit Types (f g : A -> Z) (l : list A).

  Lemma total_cons f x l : total f (x :: l) = f x + total f l.
  Proof. reflexivity. Qed.

  Lemma total_app f l m : total f (l ++ m) = total f l + total f m.
  Proof. induction l; cbn [app]; rewrite ?total_cons; [easy | lia]. Qed.

  Lemma total_le f g l : (forall x, In x l -> f x <= g x) -> total f l <= total g l.
  Proof. induction l; [easy|]. intros. rewrite !total_cons. apply Z.add_le_mono; auto with datatypes. Qed.

  Lemma total_ext f g l : (forall x, In x l -> f x = g x) -> total f l = total g l.
  Proof. intros. unfold total. f_equal. now apply map_ext_in. Qed.

  Lemma total_constant c l : total (fun _ => c) l = count l * c.
  Proof. induction l; [easy|]. rewrite total_cons. cbn [length]. lia. Qed.

  Lemma total_add f g l : total (fun x => f x + g x) l = total f l + total g l.
  Proof. induction l; [easy|]. rewrite !total_cons. lia. Qed.

  Lemma total_scale c f l : total (fun x => c * f x) l = c * total f l.
  Proof. induction l; [cbn; lia|]. rewrite !total_cons. lia. Qed.

  Lemma total_member f l x : (forall x, In x l -> 0 <= f x) -> In x l -> f x <= total f l.
  Proof.
    intros P (a & b & ->)%in_split. rewrite total_app, total_cons.
    assert (T : forall m, incl m (a ++ x :: b) -> 0 <= total f m) by (intros m I; rewrite <- (total_le (fun _ => 0)), total_constant; auto; lia).
    pose proof (T a). pose proof (T b). auto with datatypes zarith. enough (0 <= total f a /\ 0 <= total f b) by lia. auto 6 with datatypes.
  Qed.

  Lemma count_filter (test : A -> bool) l : count (filter test l) = total (fun x => Z.b2z (test x)) l.
  Proof. induction l as [|x l IH]; [easy|]. rewrite total_cons. cbn [filter]. destruct (test x); cbn [length]; lia. Qed.

  Lemma count_apart (test : A -> bool) l : count (filter test l) + count (filter (fun x => negb (test x)) l) = count l.
  Proof. induction l as [|x l IH]; [easy|]. cbn [filter]. destruct (test x); cbn [length negb]; lia. Qed.

  Lemma some_at_most f l c : total f l < count l * (c + 1) -> exists x, In x l /\ f x <= c.
  Proof.
    intros T. apply NNPP. intros N. rewrite <- total_constant in T. apply Z.lt_nge in T. apply T, total_le.
    intros x X. assert (~ f x <= c) by eauto. lia.
  Qed.

  Lemma multiplied_positive f l : (forall x, In x l -> 1 <= f x) -> 1 <= multiplied f l.
  Proof. unfold multiplied. induction l as [|x l IH]; [easy|]. intros H. cbn [map fold_right]. specialize (IH (fun y Y => H y (or_intror Y))). specialize (H x (or_introl eq_refl)). nia. Qed.

  Lemma multiplied_divides f l x : In x l -> (f x | multiplied f l).
  Proof. induction l; [easy|]. intros [->|]; [apply Z.divide_factor_l | apply Z.divide_mul_r; auto]. Qed.
End Totals.

Lemma total_swap {A B} (f : A -> B -> Z) l m : total (fun x => total (f x) m) l = total (fun y => total (fun x => f x y) l) m.
Proof. induction l as [|x l IH]; [cbn; rewrite total_constant; lia|]. now rewrite total_cons, IH, <- total_add. Qed.

(** All ways to colour the vertices of l. The others have colour 0. *)
Fixpoint placements (G : game) (l : list vertex) : list placement :=
  match l with [] => [everywhere 0] | v :: rest => flat_map (fun p => map (recolour p v) (colours G v)) (placements G rest) end.

Lemma total_placements G v l f :
  total f (placements G (v :: l)) = total (fun p => total (fun c => f (recolour p v c)) (colours G v)) (placements G l).
Proof.
  cbn [placements]. induction (placements G l) as [|p m IH]; [easy|]. cbn [flat_map]. rewrite total_app, total_cons, IH.
  unfold total. now rewrite map_map.
Qed.

Lemma placements_proper G l : good G -> forall p, In p (placements G l) -> proper G p.
Proof.
  intros D. induction l as [|v l IH]; [intros p [<-|[]]; now apply proper_zero|].
  intros p (q & ? & (c & <- & ?%colours_allowed)%in_map_iff)%in_flat_map. auto using proper_recolour.
Qed.

Lemma count_colours G v : 0 <= hats G v -> count (colours G v) = hats G v.
Proof. unfold colours. rewrite range_length. lia. Qed.

Lemma count_placements G l : (forall v, In v l -> 0 <= hats G v) -> count (placements G l) = multiplied (hats G) l.
Proof.
  induction l as [|v l IH]; [easy|]. intros H. rewrite <- (Z.mul_1_r (count _)), <- total_constant, total_placements, !total_constant, IH, count_colours
    by auto with datatypes. unfold multiplied. cbn [map fold_right]. ring.
Qed.

(** A list of at most g colours holds that of v in at most g of h cases, if neither the list nor the test depends on his colour. *)
Lemma seldom_right_among G v g l : In v l -> (forall u, In u l -> 0 <= hats G u) -> forall (named : placement -> list Z) (test : placement -> bool),
  (forall p, count (named p) <= g) -> (forall p q, (forall u, u <> v -> p u = q u) -> named p = named q /\ test p = test q) ->
  hats G v * total (fun p => Z.b2z (test p && among (named p) (p v))) (placements G l) <= g * total (fun p => Z.b2z (test p)) (placements G l).
Proof.
  induction l as [|u l IH]; [easy|]. intros V H named test N S. rewrite !total_placements. destruct (equal_spec u v) as [->|U].
  - rewrite <- !total_scale. apply total_le. intros p _.
    assert (E : forall c, named (recolour p v c) = named p /\ test (recolour p v c) = test p) by (intros; apply S; intros; now apply recolour_other).
    rewrite (total_ext _ (fun c => Z.b2z (test p && among (named p) c))), (total_ext (fun c => Z.b2z (test _)) (fun _ => Z.b2z (test p)))
      by (intros c _; destruct (E c) as [X ->]; now rewrite ?X, ?recolour_same).
    destruct (test p); cbn [andb Z.b2z]; rewrite !total_constant; [|lia]. rewrite count_colours, Z.mul_1_r, (Z.mul_comm g) by auto.
    apply Z.mul_le_mono_nonneg_l; [auto|]. rewrite <- count_filter.
    apply few_count with (fun c => In c (named p)); [now exists (named p) | apply NoDup_filter, NoDup_range | now intros c [_ ?%among_true]%filter_In].
  - rewrite !(total_swap _ (placements G l)), <- !total_scale. apply total_le. intros c _.
    erewrite total_ext by (intros; now rewrite (recolour_other _ u c v) by congruence).
    apply IH with (named := fun p => named (recolour p u c)) (test := fun p => test (recolour p u c)); [now destruct V | auto with datatypes | easy |].
    intros p q E. apply S. intros x X. unfold recolour. now rewrite E.
Qed.

Lemma seldom_right G v g l : In v l -> (forall u, In u l -> 0 <= hats G u) -> forall named : placement -> list Z,
  (forall p, count (named p) <= g) -> (forall p q, (forall u, u <> v -> p u = q u) -> named p = named q) ->
  hats G v * total (fun p => Z.b2z (among (named p) (p v))) (placements G l) <= g * count (placements G l).
Proof. intros. rewrite <- (Z.mul_1_r (count _)), <- total_constant. apply seldom_right_among with (test := fun _ => true); auto. Qed.

(** Each share bounds g/h from above, and together they fall short of the whole. *)
Theorem shares_lose (G : game) (share : vertex -> Z) whole : good G -> 1 <= whole ->
  (forall v, v ∈ G -> guesses G v * whole <= share v * hats G v) -> total share (vertices G) < whole -> ~ winnable G.
Proof.
  intros D W S T (s & F & R). pose proof D as [[_ L] H]. set (all := placements G (vertices G)).
  assert (N : forall v, v ∈ G -> 0 <= hats G v) by (intros v ?%H; lia).
  assert (1 <= count all) by (unfold all; rewrite count_placements by easy; apply multiplied_positive, H).
  enough (whole * count all <= count all * total share (vertices G)) by nia.
  transitivity (whole * total (fun p => total (fun v => Z.b2z (among (s v p) (p v))) (vertices G)) all).
  - apply Z.mul_le_mono_nonneg_l; [lia|]. rewrite <- (Z.mul_1_r (count all)), <- total_constant. apply total_le.
    intros p (v & V & E%among_true)%(placements_proper _ _ D)%R. rewrite <- (total_member _ _ v), E; (easy || lia).
  - rewrite total_swap, <- !total_scale. apply total_le. intros v V. specialize (S v V). specialize (H v V).
    assert (B := seldom_right G v (guesses G v) (vertices G) V N (s v) (proj1 (F v V))). fold all in B.
    lapply B; [clear B; intros B|].
    + apply (Z.mul_le_mono_pos_l _ _ (hats G v)); [lia|]. apply (Z.mul_le_mono_nonneg_l _ _ whole) in B; [|lia].
      apply (Z.mul_le_mono_nonneg_l _ _ (count all)) in S; lia.
    + intros p q E. apply (fair_alike F); [easy|]. intros u _ X. apply E. intros ->. now rewrite L in X.
Qed.
