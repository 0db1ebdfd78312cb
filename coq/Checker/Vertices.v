(** A language for side conditions about vertices. Each phrase has a meaning, which speaks of the vertices in some
    numbered slots; a term of arithmetic, for spots in these slots; and the proof that the two agree. *)

From Hat Require Export Checker.Lookup.

Definition slots := nat -> vertex.
Definition spots := nat -> spot.
Definition put {A} (k : nat) (x : A) (env : nat -> A) := fun j => if (j =? k)%nat then x else env j.
Definition filled w s (env : spots) : slots := fun k => vertex_at w s (env k).

Record place := Place { spot_of : spots -> spot; vertex_of : world -> slots -> vertex;
  place_agrees : forall w s env, vertex_at w s (spot_of env) = vertex_of w (filled w s env) }.
Record term := Term { code : spots -> expr; term_of : world -> slots -> meaning;
  term_agrees : forall w s env, eval w s (code env) = term_of w (filled w s env) }.
Record sentence := Sentence { wording : spots -> expr; asserts : world -> slots -> Prop;
  sentence_agrees : forall w s env, test w s (wording env) = true <-> asserts w (filled w s env) }.

(** ** Places *)

Definition Slot (k : nat) := Place (fun env => env k) (fun _ env => env k) (fun _ _ _ => eq_refl).
Notation "$ k" := (Slot k%nat) (at level 1, format "$ k").

(** The indices of v are terms in those of p. *)
Definition Image (v : spot) (p : place) : place.
Proof.
  refine (Place (fun env => map_spot (fun e => apply e (snd (spot_of p env))) v) (fun w env => vertex_at w (snd (vertex_of p w env)) v) _).
  abstract (intros; rewrite <- place_agrees; unfold vertex_at; cbn; f_equal; rewrite map_map; apply map_ext; intros; apply value_apply).
Defined.

Definition Nowhere := Place (fun _ => (EmptyString, [])) (fun _ _ => (EmptyString, [])) (fun _ _ _ => eq_refl).
Definition Fixed (v : spot) := Image v Nowhere.

(** Renames a family, and picks and joins indices. *)
Definition rejoined {A} (name : string -> string) (keep skip : nat) (p q : string * list A) :=
  (name (fst q), firstn keep (snd p) ++ skipn skip (snd q)).
Definition Rejoined (name : string -> string) (keep skip : nat) (p q : place) : place.
Proof.
  refine (Place (fun env => rejoined name keep skip (spot_of p env) (spot_of q env))
    (fun w env => rejoined name keep skip (vertex_of p w env) (vertex_of q w env)) _).
  abstract (intros; rewrite <- !place_agrees; unfold vertex_at, rejoined; cbn; now rewrite map_app, firstn_map, skipn_map).
Defined.

Definition Append (p q : place) : place.
Proof.
  refine (Place (fun env => (EmptyString, snd (spot_of p env) ++ snd (spot_of q env)))
    (fun w env => (EmptyString, snd (vertex_of p w env) ++ snd (vertex_of q w env))) _).
  abstract (intros; rewrite <- !place_agrees; unfold vertex_at; cbn; now rewrite map_app).
Defined.

(** ** Terms *)

Definition Number (z : Z) := Term (fun _ => Num z) (fun _ _ => number z) (fun _ _ _ => eq_refl).

Definition On (e : expr) (p : place) : term.
Proof.
  refine (Term (fun env => apply e (snd (spot_of p env)))
    (fun w env => let s := snd (vertex_of p w env) in (value w s e, test w s e)) _).
  abstract (intros; rewrite <- place_agrees, eval_apply; apply surjective_pairing).
Defined.
Definition Plain (e : expr) := On e Nowhere.
Coercion Plain : expr >-> term.

Definition marked w (t : table) (v : vertex) := negb (label w t v =? 0).
Definition At (t : table) (p : place) : term.
Proof.
  refine (let at_spot := quick_table t in Term (fun env => at_spot (spot_of p env)) (fun w env => let v := vertex_of p w env in (label w t v, marked w t v)) _).
  abstract (intros; unfold at_spot; now rewrite quick_table_same, <- place_agrees, eval_number, value_table_at).
Defined.

Definition Linked (l : list link) (p q : place) : term.
Proof.
  refine (let between := quick_links l in Term (fun env => between (spot_of p env) (spot_of q env))
    (fun w env => truth (linked w l (vertex_of p w env) (vertex_of q w env))) _).
  abstract (intros; unfold between; rewrite quick_links_same, <- !place_agrees, <- test_links_at; unfold links_at; now destruct (map _ _)).
Defined.

Definition Operate (o : operator) (a b : term) : term.
Proof.
  refine (Term (fun env => Op o (code a env) (code b env)) (fun w env => operate o (term_of a w env) (term_of b w env)) _).
  abstract (intros; cbn [eval]; now rewrite !term_agrees).
Defined.

Definition Choose (c a b : term) : term.
Proof.
  refine (Term (fun env => If (code c env) (code a env) (code b env))
    (fun w env => number (if snd (term_of c w env) then fst (term_of a w env) else fst (term_of b w env))) _).
  abstract (intros; cbn [eval]; now rewrite !term_agrees).
Defined.

Lemma filled_put w s k v env : filled w s (put k v env) = put k (vertex_at w s v) (filled w s env).
Proof. extensionality j. unfold filled, put. now destruct (j =? k)%nat. Qed.

Definition Over (g : gathering) (k : nat) (D : drawing) (body : term) : term.
Proof.
  refine (Term (fun env => over g D (fun n v => code body (put k v (fun j => lift_spot n (env j)))))
    (fun w env => gather g (fun v => term_of body w (put k v env)) (vertices (graph_at w D))) _).
  abstract (intros; apply eval_over; intros; rewrite term_agrees, filled_put; do 2 f_equal; extensionality j; apply vertex_at_lift).
Defined.

(** The slot k takes each number between the bounds, as its one index. *)
Definition Between (b : binder) (k : nat) (low high body : term) : term.
Proof.
  refine (Term (fun env => Bind b (code low env) (code high env) (code body (put k (EmptyString, [Var 0]) (fun j => lift_spot 1 (env j)))))
    (fun w env => bound b (fst (term_of low w env)) (fst (term_of high w env)) (fun i => term_of body w (put k (EmptyString, [i]) env))) _).
  abstract (intros; cbn [eval]; rewrite !term_agrees; apply bound_ext; intros i _; rewrite term_agrees, filled_put; do 2 f_equal;
    extensionality j; apply (vertex_at_lift w s [i])).
Defined.

Definition Called (f : symbol) (p : place) : term.
Proof.
  refine (Term (fun env => Call f (snd (spot_of p env))) (fun w env => number (w f (snd (vertex_of p w env)))) _).
  abstract (intros; now rewrite <- place_agrees).
Defined.

Definition Per_family (p : place) (t : string -> term) : term.
Proof.
  refine (Term (fun env => code (t (fst (spot_of p env))) env) (fun w env => term_of (t (fst (vertex_of p w env))) w env) _).
  abstract (intros; now rewrite <- place_agrees, term_agrees).
Defined.

Definition Lone (t : term) : place.
Proof.
  refine (Place (fun env => (EmptyString, [code t env])) (fun w env => (EmptyString, [fst (term_of t w env)])) _).
  abstract (intros; now rewrite <- term_agrees).
Defined.

Definition Hats (G : scheme) := At (hat_table G).
Definition Guesses (G : scheme) := At (guess_table G).
Definition Sees (D : drawing) := Linked (links D).
Definition Adjacent D p q := Operate Or (Sees D p q) (Sees D q p).

Declare Scope term_scope.
Delimit Scope term_scope with t.
Bind Scope term_scope with term.
Notation "0" := (Number 0) : term_scope.
Notation "1" := (Number 1) : term_scope.
Notation "a + b" := (Operate Add a b) : term_scope.
Notation "a - b" := (Operate Add a (Operate Neg b (Number 0))) : term_scope.
Notation "a * b" := (Operate Mul a b) : term_scope.
Notation "a / b" := (Operate Div a b) : term_scope.
Notation "a ^ b" := (Operate Pow a b) : term_scope.

(** ** Sentences *)

Definition Holds (t : term) : sentence.
Proof.
  refine (Sentence (code t) (fun w env => snd (term_of t w env) = true) _). abstract (intros; unfold test; now rewrite term_agrees).
Defined.
Coercion Holds : term >-> sentence.

Definition relation_of (o : operator) : Z -> Z -> Prop :=
  match o with AtMost => Z.le | Less => Z.lt | Divides => Z.divide | _ => eq end.
Definition Compare (o : operator) (a b : term) : sentence.
Proof.
  refine (Sentence (fun env => Op match o with AtMost | Less | Divides => o | _ => Equal end (code a env) (code b env))
    (fun w env => relation_of o (fst (term_of a w env)) (fst (term_of b w env))) _).
  abstract (intros; rewrite <- prop_test, <- !term_agrees; now destruct o).
Defined.

Definition Has (D : drawing) (p : place) : sentence.
Proof.
  refine (let there := quick_has D in Sentence (fun env => there (spot_of p env)) (fun w env => vertex_of p w env ∈ graph_at w D) _).
  abstract (intros; unfold there; now rewrite quick_has_same, test_has, place_agrees).
Defined.

Definition Same (p q : place) : sentence.
Proof.
  refine (Sentence (fun env => same (spot_of p env) (spot_of q env)) (fun w env => vertex_of p w env = vertex_of q w env) _).
  abstract (intros; now rewrite test_same, equal_true, !place_agrees).
Defined.

Definition Negation (a : sentence) : sentence.
Proof.
  refine (Sentence (fun env => ~ wording a env)%e (fun w env => ~ asserts a w env) _).
  abstract (intros; rewrite <- sentence_agrees; evaluate; lia).
Defined.

Definition Conjunction (a b : sentence) : sentence.
Proof.
  refine (Sentence (fun env => wording a env /\ wording b env)%e (fun w env => asserts a w env /\ asserts b w env) _).
  abstract (intros; rewrite <- !sentence_agrees; apply andb_true_iff).
Defined.

Definition Disjunction (a b : sentence) : sentence.
Proof.
  refine (Sentence (fun env => wording a env \/ wording b env)%e (fun w env => asserts a w env \/ asserts b w env) _).
  abstract (intros; rewrite <- !sentence_agrees; apply orb_true_iff).
Defined.

Definition Equivalence (a b : sentence) : sentence.
Proof.
  refine (Sentence (fun env => let x := wording a env in let y := wording b env in x /\ y \/ ~ x /\ ~ y)%e
    (fun w env => asserts a w env <-> asserts b w env) _).
  abstract (intros; rewrite <- !sentence_agrees; cbv zeta; evaluate; lia).
Defined.

Definition Some_of {A} (l : list A) (a : A -> sentence) : sentence.
Proof.
  refine (Sentence (fun env => disjunction (map (fun x => wording (a x) env) l)) (fun w env => exists x, In x l /\ asserts (a x) w env) _).
  abstract (intros; rewrite test_disjunction, existsb_exists; setoid_rewrite <- sentence_agrees; setoid_rewrite in_map_iff;
    split; [intros (? & (x & <- & ?) & ?) | intros (x & ? & ?)]; eauto).
Defined.

Declare Scope sentence_scope.
Delimit Scope sentence_scope with s.
Bind Scope sentence_scope with sentence.
Notation "a <= b" := (Compare AtMost a b) : sentence_scope.
Notation "a < b" := (Compare Less a b) : sentence_scope.
Notation "a = b" := (Compare Equal a b) : sentence_scope.
Notation "( a | b )" := (Compare Divides a b) : sentence_scope.
Notation "~ a" := (Negation a) : sentence_scope.
Notation "a /\ b" := (Conjunction a b) : sentence_scope.
Notation "a \/ b" := (Disjunction a b) : sentence_scope.
Notation "a <-> b" := (Equivalence a b) : sentence_scope.
Notation "p ∈ D" := (Has D p) : sentence_scope.
