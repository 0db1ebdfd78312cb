(** Parametric games as data, and the formulas that speak of their vertices. *)

From Hat Require Export Checker.Terms.

(** Bounds and guards find the indices so far on the stack, the first on top. *)
Record family := Family { name : string; bounds : list (expr * expr); guard : expr }.
(** A term in the indices of each family, and one without indices for the rest. *)
Record table := Table { entries : list (string * expr); otherwise : expr }.
(** The formula finds so many indices of the viewer on the stack, and then those of the vertex seen. *)
Record link := Link { viewer : string; viewer_indices : nat; seen : string; formula : expr }.
Record drawing := Drawing { families : list family; links : list link }.
Record scheme := Scheme { drawn :> drawing; hat_table : table; guess_table : table }.
(** A vertex whose indices are terms. *)
Definition spot : Type := string * list expr.

#[export, refine] Instance family_equality : Equality family :=
  { equal x y := (name x, bounds x, guard x) == (name y, bounds y, guard y) }.
Proof. abstract (intros [] []; rewrite equal_true; cbn; split; congruence). Defined.
#[export, refine] Instance table_equality : Equality table :=
  { equal x y := (entries x, otherwise x) == (entries y, otherwise y) }.
Proof. abstract (intros [] []; rewrite equal_true; cbn; split; congruence). Defined.
#[export, refine] Instance link_equality : Equality link :=
  { equal x y := (viewer x, viewer_indices x, seen x, formula x) == (viewer y, viewer_indices y, seen y, formula y) }.
Proof. abstract (intros [] []; rewrite equal_true; cbn; split; congruence). Defined.
#[export, refine] Instance drawing_equality : Equality drawing :=
  { equal x y := (families x, links x) == (families y, links y) }.
Proof. abstract (intros [] []; rewrite equal_true; cbn; split; congruence). Defined.
#[export, refine] Instance scheme_equality : Equality scheme :=
  { equal x y := (drawn x, hat_table x, guess_table x) == (drawn y, hat_table y, guess_table y) }.
Proof. abstract (intros [] []; rewrite equal_true; cbn; split; congruence). Defined.
#[export] Instance spot_equality : Equality spot := pair_equality string (list expr).

Fixpoint pad {A} (zero : A) (n : nat) (l rest : list A) :=
  match n with O => rest | S n => hd zero l :: pad zero n (tl l) rest end.

Lemma map_pad w s n : forall l rest,
  map (value w s) (pad (Num 0) n l rest) = pad 0 n (map (value w s) l) (map (value w s) rest).
Proof. induction n; intros [] ?; cbn; now rewrite ?IHn. Qed.

Lemma pad_exact {A} (zero : A) l rest : pad zero (length l) l rest = l ++ rest.
Proof. induction l; cbn; congruence. Qed.

(** ** Meaning *)

Section Meaning.
  Variable w : world.

  Fixpoint points (name : string) (guard : expr) (bounds : list (expr * expr)) (start : list Z) : list vertex :=
    match bounds with
    | [] => match guard with Num 1 => one name start | _ => provided (test w start guard) (one name start) end
    | (low, high) :: rest => each (value w start low) (value w start high) (fun i => points name guard rest (start ++ [i]))
    end.
  Definition members (f : family) := points (name f) (guard f) (bounds f) [].

  Definition arc_tests (l : list link) :=
    map (fun k => arcs (viewer k) (seen k) (fun u v => test w (pad 0 (viewer_indices k) u v) (formula k))) l.
  Definition linked (l : list link) (u v : vertex) := existsb (fun test => test u v) (arc_tests l).
  Definition graph_at (D : drawing) := described (map members (families D)) (arc_tests (links D)).
  Definition label (t : table) : vertex -> Z :=
    fold_right (fun e => on (fst e) (fun l => value w l (snd e))) (everywhere (value w [] (otherwise t))) (entries t).
  Definition game_at (G : scheme) := labelled (graph_at G) (label (hat_table G)) (label (guess_table G)).
  Definition vertex_at (s : list Z) (v : spot) : vertex := (fst v, map (value w s) (snd v)).

  Lemma points_nil name guard start : points name guard [] start = provided (test w start guard) (one name start).
  Proof. destruct guard as [[|[]|]| | | | | |]; reflexivity. Qed.

  Fixpoint inside (guard : expr) (bounds : list (expr * expr)) (start rest : list Z) : bool :=
    match bounds, rest with
    | [], [] => test w start guard
    | (low, high) :: bounds, i :: rest =>
        (value w start low <=? i) && (i <=? value w start high) && inside guard bounds (start ++ [i]) rest
    | _, _ => false
    end.

  Lemma in_points name guard bounds v : forall start,
    In v (points name guard bounds start) <-> exists rest, v = (name, start ++ rest) /\ inside guard bounds start rest = true.
  Proof.
    induction bounds as [|[low high] bounds IH]; intros start.
    - rewrite points_nil. split.
      + destruct (test w start guard) eqn:T; [|easy]. intros [<-|[]]. exists []. now rewrite app_nil_r.
      + intros ([] & -> & T); [|easy]. cbn in T. rewrite T, app_nil_r. now left.
    - cbn [points]. unfold each. rewrite in_flat_map. setoid_rewrite in_range. setoid_rewrite IH. split.
      + intros (i & ? & rest & -> & I). exists (i :: rest). rewrite <- app_assoc. cbn. split; [easy | lia].
      + intros ([|i rest] & -> & I); [easy|]. cbn in I. exists i. split; [lia|]. exists rest. rewrite <- app_assoc. split; [easy | lia].
  Qed.

  Lemma inside_length guard bounds : forall start rest, inside guard bounds start rest = true -> length rest = length bounds.
  Proof. induction bounds as [|[] ? IH]; intros ? []; cbn; try easy. intros [_ ->%IH]%andb_true_iff. easy. Qed.

  Lemma in_members f v : In v (members f) <-> fst v = name f /\ inside (guard f) (bounds f) [] (snd v) = true.
  Proof. unfold members. rewrite in_points. destruct v. cbn. split; [now intros (? & [= -> ->] & ?) | intros [-> ?]; eauto]. Qed.

  Lemma in_graph D v : v ∈ graph_at D <-> exists f, In f (families D) /\ In v (members f).
  Proof. cbn. now rewrite <- flat_map_concat_map, in_flat_map. Qed.

  Lemma NoDup_points name guard bounds : forall start, NoDup (points name guard bounds start).
  Proof.
    induction bounds as [|[low high] bounds IH]; intros start.
    - rewrite points_nil. destruct (test w start guard); repeat constructor. easy.
    - apply NoDup_flat_map; [apply NoDup_range | auto |]. intros i j v _ _ (r & -> & _)%in_points (r' & [= E] & _)%in_points.
      rewrite <- !app_assoc in E. now apply app_inv_head in E as [= ].
  Qed.

  Definition well_named (D : drawing) := distinct (map name (families D)).

  Lemma NoDup_graph D : well_named D = true -> NoDup (vertices (graph_at D)).
  Proof.
    intros N%distinct_true. cbn. induction (families D) as [|f l IH]; [constructor|]. cbn in *. apply NoDup_cons_iff in N as [absent N].
    apply NoDup_append; [apply NoDup_points | auto |]. rewrite <- flat_map_concat_map.
    intros v [E _]%in_members (g & ? & [E' _]%in_members)%in_flat_map. apply absent, in_map_iff. exists g. split; congruence.
  Qed.
End Meaning.

(** ** Formulas about spots *)

Fixpoint within_bounds (guard : expr) (bounds : list (expr * expr)) (start rest : list expr) : expr :=
  match bounds, rest with
  | [], [] => apply guard start
  | (low, high) :: bounds, i :: rest =>
      ((apply low start <= i /\ i <= apply high start) /\ within_bounds guard bounds (start ++ [i]) rest)%e
  | _, _ => Num 0
  end.

Definition has (D : drawing) (v : spot) :=
  disjunction (map (fun f => within_bounds (guard f) (bounds f) [] (snd v)) (filter (fun f => fst v == name f) (families D))).
Definition links_at (l : list link) (u v : spot) :=
  disjunction (map (fun k => apply (formula k) (pad (Num 0) (viewer_indices k) (snd u) (snd v)))
    (filter (fun k => (fst u == viewer k) &&& (fst v == seen k)) l)).
Definition table_at (t : table) (v : spot) :=
  match lookup (entries t) (fst v) with Some e => apply e (snd v) | None => apply (otherwise t) [] end.
Fixpoint same_indices (l m : list expr) :=
  match l, m with [], [] => Num 1 | a :: l, b :: m => (a = b /\ same_indices l m)%e | _, _ => Num 0 end.
Definition same (u v : spot) := if fst u == fst v then same_indices (snd u) (snd v) else Num 0.
Definition lift_spot (n : nat) (v : spot) : spot := (fst v, map (lift n) (snd v)).

Section Formulas.
  Variables (w : world) (s : list Z).

  Lemma test_within_bounds guard bounds : forall start rest,
    test w s (within_bounds guard bounds start rest) = inside w guard bounds (map (value w s) start) (map (value w s) rest).
  Proof.
    induction bounds as [|[] ? IH]; intros start []; cbn [within_bounds inside map]; try easy; [apply test_apply|].
    evaluate. now rewrite IH, !value_apply, map_app.
  Qed.

  Lemma test_has D v : test w s (has D v) = true <-> vertex_at w s v ∈ graph_at w D.
  Proof.
    unfold has. rewrite test_disjunction, existsb_exists, in_graph. setoid_rewrite in_members. split.
    - intros (e & (f & <- & [? ?%equal_eq]%filter_In)%in_map_iff & T). rewrite test_within_bounds in T. eauto.
    - intros (f & ? & ? & ?). eexists. split; [apply in_map_iff; exists f; split; [easy|]|now rewrite test_within_bounds].
      apply filter_In. now rewrite equal_true.
  Qed.

  Lemma test_links_at l u v : test w s (links_at l u v) = linked w l (vertex_at w s u) (vertex_at w s v).
  Proof.
    unfold links_at, linked. rewrite test_disjunction. induction l as [|k l IH]; [easy|].
    cbn [filter arc_tests map existsb]. fold (arc_tests w l). rewrite <- IH. unfold arcs. cbn [vertex_at fst snd].
    change String.eqb with (@equal string _). destruct (fst u == viewer k), (fst v == seen k); try easy. cbn [map existsb].
    now rewrite test_apply, map_pad.
  Qed.

  Lemma value_table_at t v : value w s (table_at t v) = label w t (vertex_at w s v).
  Proof.
    unfold table_at, label. induction (entries t) as [|[f e] l IH]; cbn [lookup fold_right]; [apply value_apply|].
    unfold on at 1. cbn [vertex_at fst snd]. change String.eqb with (@equal string _). destruct (fst v == f); [apply value_apply | easy].
  Qed.

  Lemma test_same_indices l : forall m, test w s (same_indices l m) = (map (value w s) l == map (value w s) m).
  Proof. induction l as [|a l IH]; intros []; try easy. cbn [same_indices]. evaluate. now rewrite IH. Qed.

  Lemma test_same u v : test w s (same u v) = (vertex_at w s u == vertex_at w s v).
  Proof.
    change (vertex_at w s u == _) with ((fst u == fst v) &&& (map (value w s) (snd u) == map (value w s) (snd v))).
    unfold same. destruct (fst u == fst v); [apply test_same_indices | easy].
  Qed.

  Lemma vertex_at_lift more v : vertex_at w (more ++ s) (lift_spot (length more) v) = vertex_at w s v.
  Proof. unfold vertex_at, lift_spot. cbn. rewrite map_map. f_equal. apply map_ext. intros. apply value_lift. Qed.
End Formulas.

(** ** Binders over the vertices *)

Inductive gathering := Add_up | Multiply | For_all | For_some.
Definition binder_of (g : gathering) := match g with Add_up => Sum | Multiply => Product | For_all => Every | For_some => Some_ end.
Definition operator_of (g : gathering) := match g with Add_up => Add | Multiply => Mul | For_all => And | For_some => Or end.
Definition unit_of (g : gathering) := match g with Add_up | For_some => 0 | _ => 1 end.
Definition gather {A} (g : gathering) (f : A -> meaning) (l : list A) : meaning :=
  match g with
  | Add_up => number (total (fun x => fst (f x)) l)
  | Multiply => number (multiplied (fun x => fst (f x)) l)
  | For_all => truth (forallb (fun x => snd (f x)) l)
  | For_some => truth (existsb (fun x => snd (f x)) l)
  end.
Definition guarded (g : gathering) (condition body : expr) :=
  match g with For_all => (~ condition \/ body)%e | For_some => (condition /\ body)%e | _ => If condition body (Num (unit_of g)) end.

(** The body is told under how many new binders it stands. *)
Fixpoint over_points (g : gathering) (f : family) (body : nat -> spot -> expr) (bounds : list (expr * expr)) (start : list expr) :=
  match bounds with
  | [] => guarded g (apply (guard f) start) (body (length start) (name f, start))
  | (low, high) :: rest =>
      Bind (binder_of g) (apply low start) (apply high start) (over_points g f body rest (map (lift 1) start ++ [Var 0]))
  end.
Definition over (g : gathering) (D : drawing) (body : nat -> spot -> expr) :=
  fold_right (fun f => Op (operator_of g) (over_points g f body (bounds f) [])) (Num (unit_of g)) (families D).

Lemma gather_app {A} g (f : A -> meaning) l m : gather g f (l ++ m) = operate (operator_of g) (gather g f l) (gather g f m).
Proof.
  destruct g; cbn; f_equal; [| |apply forallb_app | apply existsb_app]; unfold total, multiplied;
    induction l as [|x l IH]; cbn [app map fold_right]; rewrite ?IH; ring.
Qed.

Lemma gather_ext {A} g (f h : A -> meaning) l : (forall x, In x l -> f x = h x) -> gather g f l = gather g h l.
Proof.
  induction l as [|x l IH]; [now destruct g|]. intros E. change (x :: l) with ([x] ++ l). rewrite !gather_app, IH by (cbn in E; auto). f_equal.
  destruct g; cbn; now rewrite E by now left.
Qed.

Lemma gather_flat_map {A} g (f : A -> meaning) (parts : Z -> list A) low high :
  gather g f (flat_map parts (range low high)) = bound (binder_of g) low high (fun i => gather g f (parts i)).
Proof.
  transitivity (gather g (fun i => gather g f (parts i)) (range low high)); [|now destruct g].
  induction (range low high) as [|i l IH]; [now destruct g|]. cbn [flat_map]. rewrite gather_app, IH. now destruct g.
Qed.

Lemma map_lift_one w i s l : map (value w (i :: s)) (map (lift 1) l ++ [Var 0]) = map (value w s) l ++ [i].
Proof. rewrite map_app, map_map. f_equal. apply map_ext. intros. apply (value_lift w [i]). Qed.

Lemma eval_over w s g D body (f : vertex -> meaning) :
  (forall more v, vertex_at w (more ++ s) v ∈ graph_at w D -> eval w (more ++ s) (body (length more) v) = f (vertex_at w (more ++ s) v)) ->
  eval w s (over g D body) = gather g f (vertices (graph_at w D)).
Proof.
  unfold over. cbn [graph_at described vertices]. induction (families D) as [|F l IH]; intros H; [now destruct g|].
  cbn [fold_right map concat eval] in *. setoid_rewrite in_app_iff in H. rewrite gather_app, IH by auto. f_equal.
  enough (P : forall bounds more start, length start = length more ->
    incl (points w (name F) (guard F) bounds (map (value w (more ++ s)) start)) (members w F) ->
    eval w (more ++ s) (over_points g F body bounds start) = gather g f (points w (name F) (guard F) bounds (map (value w (more ++ s)) start)))
    by now apply (P _ [] []).
  clear IH. intros rest. induction rest as [|[low high] rest IH]; intros more start L I.
  - rewrite points_nil in *. cbn [over_points]. rewrite L. specialize (H more (name F, start)).
    unfold test in *. destruct g; cbn [guarded eval operate truth snd]; rewrite eval_apply;
      (destruct (snd (eval w _ (guard F))); [rewrite H by (left; apply I; now left)|easy]);
      unfold gather, total, multiplied; cbn [provided one map fold_right forallb existsb]; f_equal; unfold vertex_at; cbn [fst snd]; lia.
  - cbn [over_points points eval] in *. unfold each. rewrite gather_flat_map, !eval_apply. apply bound_ext. intros i R.
    rewrite (IH (i :: more)); cbn [app]; rewrite ?map_lift_one; [easy | rewrite app_length, map_length; cbn; lia |].
    intros v V. apply I, in_flat_map. exists i. now rewrite in_range.
Qed.

(** ** The same game in another world *)

Section Mapping.
  Variable change : expr -> expr.

  Definition map_family (f : family) := Family (name f) (map (fun b => (change (fst b), change (snd b))) (bounds f)) (change (guard f)).
  Definition map_table (t : table) := Table (map (fun e => (fst e, change (snd e))) (entries t)) (change (otherwise t)).
  Definition map_links := map (fun k => Link (viewer k) (viewer_indices k) (seen k) (change (formula k))).
  Definition map_drawing (D : drawing) := Drawing (map map_family (families D)) (map_links (links D)).
  Definition map_scheme (G : scheme) := Scheme (map_drawing G) (map_table (hat_table G)) (map_table (guess_table G)).
  Definition map_spot (v : spot) : spot := (fst v, map change (snd v)).

  Variables w w' : world.
  Hypothesis changes : forall s e, eval w s (change e) = eval w' s e.

  Lemma value_mapped s e : value w s (change e) = value w' s e.
  Proof. unfold value. now rewrite changes. Qed.
  Lemma test_mapped s e : test w s (change e) = test w' s e.
  Proof. unfold test. now rewrite changes. Qed.

  Lemma label_mapped t : label w (map_table t) = label w' t.
  Proof.
    unfold label. cbn. induction (entries t) as [|e l IH]; cbn; [now rewrite value_mapped|]. f_equal; [|easy].
    extensionality s. apply value_mapped.
  Qed.

  Lemma arc_tests_mapped l : arc_tests w (map_links l) = arc_tests w' l.
  Proof.
    unfold arc_tests, map_links. rewrite map_map. apply map_ext. intros k. cbn. f_equal.
    extensionality u. extensionality v. apply test_mapped.
  Qed.

  Lemma graph_mapped D : graph_at w (map_drawing D) = graph_at w' D.
  Proof.
    unfold graph_at. cbn [map_drawing families links]. rewrite arc_tests_mapped, map_map. f_equal. apply map_ext. intros f.
    unfold members. cbn. generalize (@nil Z). induction (bounds f) as [|[] l IH]; intros start; cbn [map].
    - now rewrite !points_nil, test_mapped.
    - cbn. rewrite !value_mapped. f_equal. extensionality i. apply IH.
  Qed.

  Lemma game_mapped G : game_at w (map_scheme G) = game_at w' G.
  Proof. unfold game_at. cbn [map_scheme drawn hat_table guess_table]. now rewrite graph_mapped, !label_mapped. Qed.

  Lemma vertex_mapped s v : vertex_at w s (map_spot v) = vertex_at w' s v.
  Proof. unfold vertex_at. cbn. rewrite map_map. f_equal. apply map_ext, value_mapped. Qed.
End Mapping.
