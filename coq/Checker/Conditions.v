(** Side conditions. Each has a meaning, a test, and the proof that the test is sound. *)

From Hat Require Export Checker.Laws Checker.Vertices.

(** The [facts] hold for all stacks, and for all values of the symbols that are not [pinned]. *)
Record setting := Setting {
  premises : list theorem; pinned : list symbol; facts : list form; suppositions : list supposition; granted : list expr }.
Definition in_setting (st : setting) (w : world) :=
  (forall w' s, agree (among (pinned st)) w w' -> all_true_forms w' s (facts st)) /\
  Forall (supposed w) (suppositions st) /\ satisfied w (granted st).

(** The indices of the vertices in the slots are the first [depth] numbers of the stack. *)
Record scope := Scope { depth : nat; chosen : spots; known : branch }.
Definition in_scope (sc : scope) (w : world) (env : slots) := exists s, length s = depth sc /\
  forall more, on_branch w (s ++ more) (known sc) /\ filled w (s ++ more) (chosen sc) = env.

Record condition := Condition {
  check : setting -> scope -> bool;
  means : world -> slots -> Prop;
  check_sound : forall st sc, check st sc = true -> forall w env, in_setting st w -> in_scope sc w env -> means w env }.

Definition blank : slots := fun _ => (EmptyString, []).
Definition assume_closed (l : list expr) (k : branch) := fold_right (fun e => assume (closed_term e)) k l.
Definition outermost (l : list expr) := Scope 0 (fun _ => (EmptyString, [])) (assume_closed l fresh_branch).

Lemma assume_closed_sound w s l k : satisfied w l -> on_branch w s k -> on_branch w s (assume_closed l k).
Proof. induction 1; [easy|]. intros. apply assume_sound; [auto|]. unfold closed_term. now rewrite test_apply, <- prop_test. Qed.

Lemma in_outermost w l : satisfied w l -> in_scope (outermost l) w blank.
Proof. exists []. split; [easy|]. split; [|easy]. now apply assume_closed_sound, on_fresh_branch. Qed.

(** ** Logic *)

Definition Verify (b : bool) := Condition (fun _ _ => b) (fun _ _ => b = true) (fun _ _ B _ _ _ _ => B).

Definition Also (a b : condition) : condition.
Proof.
  refine (Condition (fun st sc => check a st sc &&& check b st sc) (fun w env => means a w env /\ means b w env) _).
  abstract (intros st sc [? ?]%lazy_and; split; eapply check_sound; eassumption).
Defined.
Notation "a ;; b" := (Also a b) (at level 100, right associativity).

(** A second test for the same thing, where the first fails. *)
Definition Or_else (a b : condition) : condition.
Proof.
  refine (Condition (fun st sc => check a st sc ||| check b st sc) (fun w env => means a w env \/ means b w env) _).
  abstract (intros st sc [?|?]%lazy_or; [left | right]; eapply check_sound; eassumption).
Defined.

Definition For_each {A} (l : list A) (c : A -> condition) : condition.
Proof.
  refine (Condition (fun st sc => all (fun x => check (c x) st sc) l) (fun w env => forall x, In x l -> means (c x) w env) _).
  abstract (intros st sc C w env ? ? x ?; rewrite all_true in C; eapply check_sound; eauto).
Defined.

(** The same test, for a consequence. *)
Definition Hence (c : condition) (P : world -> slots -> Prop) (H : forall w env, means c w env -> P w env) :=
  Condition (check c) P (fun st sc C w env S I => H w env (check_sound c st sc C w env S I)).

Definition refutable (st : setting) (sc : scope) (e : expr) := contradictory (facts st) (assume (~ e) (known sc)).

Lemma refutable_sound st sc e w s : refutable st sc e = true -> in_setting st w -> on_branch w s (known sc) -> test w s e = true.
Proof.
  intros R [F _] K. destruct (test w s e) eqn:E; [easy|]. destruct (contradictory_sound w s _ _ R); [now apply F|].
  apply assume_sound; [easy|]. evaluate. now rewrite E.
Qed.

Definition Show (a : sentence) : condition.
Proof.
  refine (Condition (fun st sc => refutable st sc (wording a (chosen sc))) (asserts a) _).
  abstract (intros st sc R w env S (s & _ & I); destruct (I []) as [K <-]; eapply sentence_agrees, refutable_sound; eassumption).
Defined.

(** For a formula that is no [sentence]. *)
Definition Show_raw (e : spots -> expr) : condition.
Proof.
  refine (Condition (fun st sc => refutable st sc (e (chosen sc))) (fun w env => exists s sp, filled w s sp = env /\ test w s (e sp) = true) _).
  abstract (intros st sc R w env S (s & _ & I); destruct (I []); eauto using refutable_sound).
Defined.

Definition Always (e : expr) : condition.
Proof.
  refine (Condition (fun st sc => refutable st sc (lift (depth sc) e)) (fun w _ => forall s, test w s e = true) _).
  abstract (intros st sc R w env S (s & L & I) more; rewrite <- L in R; unfold test; rewrite <- (eval_lift w s);
    eapply refutable_sound; [eassumption.. | apply I]).
Defined.

Definition Given (a : sentence) (c : condition) : condition.
Proof.
  refine (Condition (fun st sc => let k := assume (wording a (chosen sc)) (known sc) in closed k ||| check c st (Scope (depth sc) (chosen sc) k))
    (fun w env => asserts a w env -> means c w env) _).
  abstract (cbv zeta; intros st sc C w env S (s & L & I) A;
    assert (K : forall more, on_branch w (s ++ more) (assume (wording a (chosen sc)) (known sc)))
      by (intros more; destruct (I more) as [? <-]; now apply assume_sound, sentence_agrees);
    rewrite (proj1 (K [])) in C; apply (check_sound _ _ _ C w env S); exists s; split; [easy | split; [apply K | apply I]]).
Defined.
Notation "a ⇒ c" := (Given a c) (at level 99, right associativity).

(** ** Vertices *)

(** The slot k takes a vertex of this family with any n indices. *)
Definition Any (k : nat) (family : string) (n : nat) (c : condition) : condition.
Proof.
  refine (Condition (fun st sc => check c st (Scope (depth sc + n) (put k (family, map Var (seq (depth sc) n)) (chosen sc)) (known sc)))
    (fun w env => forall l, length l = n -> means c w (put k (family, l) env)) _).
  abstract (intros st sc C w env S (s & L & I) l <-; apply (check_sound _ _ _ C w _ S); exists (s ++ l); cbn [depth chosen known];
    split; [rewrite app_length; congruence|]; intros more; rewrite <- app_assoc, filled_put; destruct (I (l ++ more)) as [K <-];
    split; [easy|]; unfold vertex_at; cbn [fst snd]; now rewrite <- L, value_levels).
Defined.

Definition Each (k : nat) (D : drawing) (c : condition) : condition.
Proof.
  refine (Hence (let inner := ($k ∈ D ⇒ c) in For_each (families D) (fun f => Any k (name f) (length (bounds f)) inner))
    (fun w env => forall v, v ∈ graph_at w D -> means c w (put k v env)) _).
  abstract (intros w env H [family l] V; pose proof V as (f & F & [N ?%inside_length]%in_members)%in_graph; cbn in N; subst family;
    apply (H f F l); [easy|]; cbn [asserts Has vertex_of Slot]; unfold put; now rewrite Nat.eqb_refl).
Defined.

(** The condition may depend on the family of a vertex. *)
Definition By_family (p : place) (c : string -> condition) : condition.
Proof.
  refine (Condition (fun st sc => check (c (fst (spot_of p (chosen sc)))) st sc) (fun w env => means (c (fst (vertex_of p w env))) w env) _).
  abstract (intros st sc C w env S I; pose proof I as (s & _ & E); destruct (E []) as [_ <-];
    rewrite <- place_agrees; exact (check_sound _ _ _ C w _ S I)).
Defined.

(** Each of the vertices that p sees. *)
Definition Each_seen (k : nat) (D : drawing) (p : place) (c : condition) : condition.
Proof.
  refine (Hence (let inner := ($k ∈ D ⇒ c) in let from := grouped viewer (links D) in let named := grouped name (families D) in
      By_family p (fun own => For_each (from own) (fun l => For_each (named (seen l)) (fun f => Any k (name f) (length (bounds f)) inner))))
    (fun w env => forall v, v ∈ graph_at w D -> sees (graph_at w D) (vertex_of p w env) v = true -> means c w (put k v env)) _).
  abstract (intros w env H [family l] V S; pose proof V as (f & F & [N ?%inside_length]%in_members)%in_graph; cbn in N; subst family;
    apply existsb_exists in S as (? & (a & <- & A)%in_map_iff & [X [Y _]%lazy_and]%lazy_and);
    apply (fun A F => H a A f F l); rewrite ?grouped_filter, ?filter_In, ?equal_true; try easy;
    [now apply String.eqb_eq in X | now apply String.eqb_eq in Y | cbn [asserts Has vertex_of Slot]; unfold put; now rewrite Nat.eqb_refl]).
Defined.

Definition Put (k : nat) (p : place) (c : condition) : condition.
Proof.
  refine (Condition (fun st sc => check c st (Scope (depth sc) (put k (spot_of p (chosen sc)) (chosen sc)) (known sc)))
    (fun w env => means c w (put k (vertex_of p w env) env)) _).
  abstract (intros st sc C w env S (s & L & I); apply (check_sound _ _ _ C w _ S); exists s; split; [easy|]; intros more;
    destruct (I more) as [K <-]; cbn [chosen known]; now rewrite filled_put, place_agrees).
Defined.

(** For each family, pieces of which the first that applies gives the image. Where none does, a vertex stays. *)
Definition pieces := list (expr * spot).
Definition vertex_map := list (string * pieces).
Definition pieces_for (m : vertex_map) (family : string) := match lookup m family with Some l => l | None => [] end.
Definition image w (m : vertex_map) (v : vertex) :=
  fold_right (fun piece rest => if test w (snd v) (fst piece) then vertex_at w (snd v) (snd piece) else rest) v (pieces_for m (fst v)).

Definition With (k : nat) (m : vertex_map) (p : place) (c : condition) : condition.
Proof.
  refine (Hence (let named := grouped fst m in By_family p (fun family => fold_right (fun piece rest =>
      On (fst piece) p ⇒ Put k (Image (snd piece) p) c ;; ~ On (fst piece) p ⇒ rest) (Put k p c) (pieces_for (named family) family)))
    (fun w env => means c w (put k (image w m (vertex_of p w env)) env)) _).
  abstract (intros w env; unfold image, pieces_for; cbn [means By_family]; rewrite lookup_grouped;
    induction (match lookup m _ with Some l => l | None => [] end) as [|piece l IH]; [easy|];
    cbn; intros [A B]; destruct (test w _ (fst piece)); auto).
Defined.

(** ** Premises *)

Definition Supposed (a : supposition) : condition.
Proof.
  refine (Condition (fun st _ => among (suppositions st) a) (fun w _ => supposed w a) _).
  abstract (intros st sc A%among_true w env (_ & S & _) _; rewrite Forall_forall in S; auto).
Defined.

Definition Satisfied (l : list expr) : condition.
Proof.
  refine (Hence (For_each l (fun e => Show (Plain e))) (fun w _ => satisfied w l) _).
  abstract (intros w env H; apply Forall_forall; intros e I; apply prop_test, (H e I)).
Defined.

(** One of the premises says this, and applies here. *)
Definition Need (c : claim) : condition.
Proof.
  refine (Condition (fun st sc => any (fun t => (says t == c) &&& check (For_each (assumes t) Supposed ;; Satisfied (hypotheses t)) st sc) (premises st))
    (fun w _ => holds w c) _).
  abstract (intros st sc (t & _ & [<-%equal_eq C]%lazy_and)%any_true w env S I; destruct (check_sound _ _ _ C w env S I);
    apply proof; [now apply Forall_forall | easy]).
Defined.

Definition Assuming (l : list expr) (c : condition) : condition.
Proof.
  refine (Condition (fun st sc => check c (Setting (premises st) (pinned st) (facts st) (suppositions st) (granted st ++ l))
      (Scope (depth sc) (chosen sc) (assume_closed l (known sc))))
    (fun w env => satisfied w l -> means c w env) _).
  abstract (intros st sc C w env (F & A & G) (s & L & I) H; apply (check_sound _ _ _ C);
    [repeat split; try easy; now apply Forall_app | exists s; split; [easy | split; [apply assume_closed_sound; [easy|] |]; apply I]]).
Defined.

Definition Suppose (a : supposition) (c : condition) : condition.
Proof.
  refine (Condition (fun st => check c (Setting (premises st) (pinned st) (facts st) (a :: suppositions st) (granted st)))
    (fun w env => supposed w a -> means c w env) _).
  abstract (intros st sc C w env (F & A & G) I H; apply (check_sound _ _ _ C); [repeat split; cbn; auto | easy]).
Defined.

(** For all values of the symbols that are not kept. What is known of those is forgotten. *)
Definition varied (kept : symbols) (st : setting) :=
  Setting (premises st) (pinned st) (if all kept (pinned st) then facts st else [])
    (filter (fun a => all kept (fixed a)) (suppositions st)) (filter (mentions_only kept) (granted st)).

Lemma in_varied kept st w w' : in_setting st w -> agree kept w w' -> in_setting (varied kept st) w'.
Proof.
  intros (F & S & G) A. unfold in_setting, satisfied in *. cbn. rewrite !Forall_forall in *. repeat split.
  - intros w'' s B. destruct (all kept _) eqn:K; [|constructor]. rewrite all_true in K.
    apply F. intros f P. rewrite B by easy. now apply A, K, among_true.
  - intros a [? ?]%filter_In. eapply supposed_elsewhere; eauto.
  - intros e [? ?]%filter_In. apply (prop_agree A); auto.
Qed.

Definition Vary (kept : symbols) (c : condition) : condition.
Proof.
  refine (Condition (fun st _ => let st := varied kept st in check c st (outermost (granted st)))
    (fun w _ => forall w', agree kept w w' -> means c w' blank) _).
  abstract (intros st sc C w env S _ w' A; pose proof (in_varied _ _ _ _ S A) as V;
    apply (check_sound _ _ _ C w' _ V), in_outermost, V).
Defined.

(** ** Games of good form, and games without parameters *)

Definition Computed (G : scheme) (f : game -> bool) : condition.
Proof.
  refine (Hence (Verify (scheme_within (fun _ => false) G &&& f (quick_game G))) (fun w _ => f (game_at w G) = true) _).
  abstract (intros w _ [W F]%lazy_and; rewrite quick_game_same in F; now rewrite (game_agree (kept := fun _ => false) (w := nothing))).
Defined.

Definition Simple (D : drawing) : condition.
Proof.
  refine (Hence (Verify (well_named D) ;; Each 0 D (Show (~ Sees D $0 $0))) (fun w _ => simple (graph_at w D)) _).
  abstract (intros w env [N L]; split; [now apply NoDup_graph | intros v V; apply not_true_is_false, (L v V)]).
Defined.

Definition is_good (G : game) := all (fun v => (1 <=? hats G v) && (0 <=? guesses G v) && negb (sees G v v)) (vertices G).

(** Labels that are given vertex by vertex are looked at in the same way. *)
Definition Good (G : scheme) : condition.
Proof.
  refine (Hence (Or_else (Simple G ;; Each 0 G (Show (1 <= Hats G $0) ;; Show (0 <= Guesses G $0))) (Verify (well_named G) ;; Computed G is_good))
    (fun w _ => good (game_at w G)) _).
  abstract (intros w env [[S L] | [N C]]; [exact (conj S L)|]; cbn [means Computed Hence] in C; unfold is_good in C; rewrite all_true in C;
    repeat split; [now apply NoDup_graph | intros v V%C | apply C in H ..]; lia).
Defined.

(** ** Steps *)

Definition rule (c : condition) (conclusion : claim) := forall w, means c w blank -> holds w conclusion.

(** The goal follows from what is given, as the witness shows. *)
Record obligation := Obligation { given : list expr; goal : expr; why : witness }.
Definition met (assumes : list supposition) (o : obligation) :=
  refutes (why o) assumes (assume (~ goal o) (fold_right assume fresh_branch (given o))).
Definition fact_of (o : obligation) := fold_left (fun f e => either (form_of (~ e)) f) (given o) (form_of (goal o)).

Lemma met_sound assumes o w s : met assumes o = true -> Forall (supposed w) assumes -> verdict w s (fact_of o) = true.
Proof.
  intros M A. apply not_false_is_true. intros V. apply (refutes_sound _ _ _ M w s A). revert V. unfold fact_of.
  rewrite <- fold_left_rev_right.
  assert (L : forall l, verdict w s (fold_right (fun e => either (form_of (~ e))) (form_of (goal o)) l) = false ->
    test w s (goal o) = false /\ Forall (fun e => test w s e = true) l).
  { induction l as [|e l IH]; cbn [fold_right]; rewrite ?verdict_either, verdict_of; [auto|].
    intros [E%negb_false_iff []%IH]%orb_false_iff. auto. }
  intros [G F%Forall_rev]%L. rewrite rev_involutive in F. apply assume_sound; [|evaluate; now rewrite G].
  induction F; [apply on_fresh_branch | now apply assume_sound].
Qed.

Definition accepted (c : condition) premises obligations assumes hypotheses :=
  all (met assumes) obligations &&&
  check c (Setting premises (flat_map fixed assumes) (map fact_of obligations) assumes hypotheses) (outermost hypotheses).

Theorem derive {c conclusion} (R : rule c conclusion) premises obligations assumes hypotheses says :
  (conclusion == says) &&& accepted c premises obligations assumes hypotheses = true -> valid assumes hypotheses says.
Proof.
  unfold accepted. rewrite !lazy_and, all_true. intros (<-%equal_eq & M & C) w A H.
  apply R, (check_sound _ _ _ C); [|now apply in_outermost]. repeat split; try easy.
  intros w' s E. apply Forall_map, Forall_forall. intros o O. apply (met_sound assumes); [auto|].
  rewrite Forall_forall in *. intros a I. apply (supposed_elsewhere _ _ _ _ E); [|auto].
  apply all_true. intros f F. apply among_true, in_flat_map. eauto.
Qed.

(** Spells out what the conditions in the goal mean. *)
Ltac understand :=
  cbn [means Verify Also Or_else For_each Hence Show Always Given Any Each Each_seen Put By_family With Supposed Satisfied Need Assuming Suppose
    Vary Computed Simple Good vertex_of Slot Image Nowhere Fixed Rejoined Append Lone term_of Number On Plain At Linked Operate Choose Over Between Called Per_family
    Hats Guesses Sees Adjacent asserts Holds Compare relation_of Has Same Negation Conjunction Disjunction Equivalence Some_of
    put Nat.eqb fst snd number truth operate gather holds];
  repeat match goal with
  | |- context [label ?w (hat_table ?G)] => change (label w (hat_table G)) with (hats (game_at w G))
  | |- context [label ?w (guess_table ?G)] => change (label w (guess_table G)) with (guesses (game_at w G))
  | |- context [linked ?w (links ?D)] => change (linked w (links D)) with (sees (graph_at w D))
  | |- context [graph_at ?w (drawn ?G)] => change (graph_at w (drawn G)) with (board (game_at w G))
  end.
