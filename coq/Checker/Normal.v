(** Normal forms: polynomials over atoms, and formulas built from rounded inequalities by "and" and "or". *)

From Hat Require Export Checker.Evaluation.

Notation monomial := (list expr).
Notation polynomial := (list (monomial * Z)).
(** [Row p c] says that p + c >= 0. *)
Inductive form := Yes | No | Row (p : polynomial) (c : Z) | Both (a b : form) | Either (a b : form).

Fixpoint insert (x : expr) (l : list expr) :=
  match l with [] => [x] | y :: rest => match order x y with Gt => y :: insert x rest | _ => x :: l end end.

Fixpoint add_term (m : monomial) (c : Z) (p : polynomial) : polynomial :=
  match p with
  | [] => [(m, c)]
  | (n, d) :: rest =>
      match order_lists order m n with
      | Lt => (m, c) :: p
      | Eq => if c + d =? 0 then rest else (m, c + d) :: rest
      | Gt => (n, d) :: add_term m c rest
      end
  end.

Definition of_number (z : Z) : polynomial := if z =? 0 then [] else [([], z)].
Definition atom (e : expr) : polynomial := [([e], 1)].
Definition add (p q : polynomial) := fold_right (fun t => add_term (fst t) (snd t)) q p.
Definition opposite (p : polynomial) : polynomial := map (fun t => (fst t, - snd t)) p.
Definition subtract p q := add p (opposite q).
Definition multiply (p q : polynomial) :=
  fold_right (fun t => add (map (fun u => (fold_right insert (fst u) (fst t), snd t * snd u)) q)) [] p.
Definition as_number (p : polynomial) := match p with [] => Some 0 | [([], z)] => Some z | _ => None end.

Definition write (p : polynomial) : expr :=
  fold_right (fun t => Op Add (fold_right (Op Mul) (Num (snd t)) (fst t))) (Num 0) p.

Definition both a b := match a, b with No, _ | _, No => No | Yes, f | f, Yes => f | _, _ => Both a b end.
Definition either a b := match a, b with Yes, _ | _, Yes => Yes | No, f | f, No => f | _, _ => Either a b end.

Fixpoint deny (f : form) :=
  match f with
  | Yes => No | No => Yes
  | Row p c => Row (opposite p) (- c - 1)
  | Both a b => Either (deny a) (deny b)
  | Either a b => Both (deny a) (deny b)
  end.

Definition rounded (p : polynomial) (c : Z) :=
  let d := fold_right (fun t => Z.gcd (snd t)) 0 p in
  if d =? 0 then if 0 <=? c then Yes else No else Row (map (fun t => (fst t, snd t / d)) p) (c / d).
Definition natural (p : polynomial) := match p with ([], c) :: rest => rounded rest c | _ => rounded p 0 end.
Definition vanishes (p : polynomial) := both (natural p) (natural (opposite p)).

(** Within an atom, the parts of "and" and "or" are sorted, and stand once. *)
Fixpoint insert_once (x : expr) (l : list expr) :=
  match l with [] => [x] | y :: rest => match order x y with Gt => y :: insert_once x rest | Eq => l | Lt => x :: l end end.
Fixpoint parts (o : operator) (e : expr) : list expr :=
  match e with
  | Op p a b => if operator_code o =? operator_code p then a :: parts o b else [e]
  | _ => [e]
  end.
Fixpoint chain (o : operator) (x : expr) (l : list expr) := match l with [] => x | y :: rest => Op o x (chain o y rest) end.
Definition joined (o : operator) (a b : expr) :=
  match fold_right insert_once (parts o b) (parts o a) with [] => Op o a b | x :: rest => chain o x rest end.

Fixpoint write_form (f : form) : expr :=
  match f with
  | Yes => Num 1 | No => Num 0
  | Row p c => Op AtLeast (write p) (Num (- c))
  | Both a b => joined And (write_form a) (write_form b)
  | Either a b => joined Or (write_form a) (write_form b)
  end.

Definition choose (f : form) (p q : polynomial) :=
  match f with Yes => p | No => q | _ => if p == q then p else atom (If (write_form f) (write p) (write q)) end.

Definition quotient (p q : polynomial) :=
  match as_number p, as_number q with
  | Some a, Some b => of_number (a / b)
  | _, Some 1 => p
  | _, _ => atom (Op Div (write p) (write q))
  end.
Definition remainder p q := subtract p (multiply q (quotient p q)).

Definition power (p q : polynomial) :=
  match as_number p, as_number q with
  | Some a, Some b => of_number (Zpower_alt a b)
  | _, Some b => if (0 <=? b) && (b <=? 256) then Nat.iter (Z.to_nat b) (multiply p) (of_number 1) else atom (Op Pow (write p) (write q))
  | _, _ => atom (Op Pow (write p) (write q))
  end.

Definition worked_out (e : expr) := match (if constant e then outright e else None) with Some x => of_number x | None => atom e end.

(** A range may be vast, and then only a constant body or a search is worked out. *)
Definition over_range (b : binder) (low high : polynomial) (body : expr) :=
  let e := Bind b (write low) (write high) body in
  match as_number low, as_number high with
  | Some l, Some h =>
      if h - l <? 1000 then worked_out e
      else if constant body then
        match b with
        | Sum => of_number ((h + 1 - l) * value nothing [] body)
        | Product => of_number (value nothing [] body ^ (h + 1 - l))
        | First => of_number (if test nothing [] body then l else h + 1)
        | _ => atom e
        end
      else if match b with First => true | _ => h - l <? 2000000 end then worked_out e else atom e
  | _, _ => atom e
  end.
Definition binding (b : binder) (low high : polynomial) (body : expr) :=
  match b, body with
  | Sum, Num 0 => []
  | Product, Op Add (Num 1) (Num 0) => of_number 1
  | _, _ => over_range b low high body
  end.
Definition somewhere low high (f : form) := natural (subtract high (binding First low high (write_form f))).

Definition normal : Type := polynomial + form.
Definition as_polynomial (n : normal) := match n with inl p => p | inr f => choose f (of_number 1) [] end.
Definition as_form (n : normal) := match n with inl p => deny (vanishes p) | inr f => f end.

Definition normal_operation (o : operator) (x y : normal) : normal :=
  match o, x with
  | Not, _ => inr (deny (as_form x))
  | And, _ => inr (both (as_form x) (as_form y))
  | Or, _ => inr (either (as_form x) (as_form y))
  | _, _ => let p := as_polynomial x in let q := as_polynomial y in
    match o with
    | Add => inl (add p q) | Neg => inl (opposite p) | Mul => inl (multiply p q)
    | Div => inl (quotient p q) | Mod => inl (remainder p q) | Ceil => inl (opposite (quotient (opposite p) q))
    | Pow => inl (power p q)
    | Min => inl (choose (natural (subtract q p)) p q) | Max => inl (choose (natural (subtract q p)) q p)
    | AtMost => inr (natural (subtract q p)) | Less => inr (deny (natural (subtract p q)))
    | Greater => inr (deny (natural (subtract q p)))
    | AtLeast => inr (match x, as_number q with inr f, Some 1 => f | _, _ => natural (subtract p q) end)
    | Equal => inr (vanishes (subtract p q)) | Unequal => inr (deny (vanishes (subtract p q)))
    | _ => inr (vanishes (remainder q p))
    end
  end.

Fixpoint normalise (e : expr) : normal :=
  let term e := as_polynomial (normalise e) in
  match e with
  | Num z => inl (of_number z)
  | Var _ => inl (atom e)
  | Call f l => inl (atom (Call f (map (fun a => write (term a)) l)))
  | Rec m b l => inl (worked_out (Rec m b (map (fun a => write (term a)) l)))
  | Op o a b => normal_operation o (normalise a) (normalise b)
  | If c a b => inl (match as_form (normalise c) with Yes => term a | No => term b | f => choose f (term a) (term b) end)
  | Bind (Sum as b) low high body | Bind (Product as b) low high body =>
      inl (binding b (term low) (term high) (write (term body)))
  | Bind First low high body => inl (binding First (term low) (term high) (write_form (as_form (normalise body))))
  | Bind Every low high body => inr (deny (somewhere (term low) (term high) (deny (as_form (normalise body)))))
  | Bind Some_ low high body => inr (somewhere (term low) (term high) (as_form (normalise body)))
  end.

Definition polynomial_of e := as_polynomial (normalise e).
Definition form_of e := as_form (normalise e).

(** ** Facts about binders *)

Lemma first_spec low high (f : Z -> bool) : let i := first low high f in
  (i = high + 1 \/ low <= i <= high /\ f i = true) /\ forall j, low <= j <= high -> f j = true -> i <= j.
Proof.
  remember (Z.to_nat (high + 1 - low)) as n eqn:E. revert low E. induction n as [|n IH]; intros low E; unfold first in *.
  - rewrite range_empty by lia. split; [now left | lia].
  - rewrite range_first by lia. cbn [filter]. destruct (f low) eqn:F; [cbn; split; [right; split|]; (easy || lia)|].
    destruct (IH (low + 1)) as [A B]; [lia|]. split; [lia|]. intros j ? ?. apply B; [|easy].
    assert (j <> low) by congruence. lia.
Qed.

Lemma some_first low high f : some low high f = (first low high f <=? high).
Proof.
  apply eq_true_iff_eq. unfold some. rewrite existsb_exists. setoid_rewrite in_range.
  destruct (first_spec low high f) as [A B]. split.
  - intros (j & ? & ?). specialize (B j). lia.
  - exists (first low high f). lia.
Qed.

Lemma every_some low high f : every low high f = negb (some low high (fun i => negb (f i))).
Proof. unfold every, some. induction (range low high) as [|i l IH]; cbn; [easy|]. rewrite IH. now destruct (f i). Qed.

Lemma sum_constant low high c : low <= high + 1 -> sum low high (fun _ => c) = (high + 1 - low) * c.
Proof.
  intros. replace (high + 1 - low) with (Z.of_nat (length (range low high))) by (rewrite range_length; lia).
  unfold sum. induction (range low high); cbn [map fold_right length]; lia.
Qed.

Lemma product_constant low high c : low <= high + 1 -> product low high (fun _ => c) = c ^ (high + 1 - low).
Proof.
  intros. replace (high + 1 - low) with (Z.of_nat (length (range low high))) by (rewrite range_length; lia).
  unfold product. induction (range low high) as [|i l IH]; [easy|]. cbn [map fold_right length].
  now rewrite Nat2Z.inj_succ, Z.pow_succ_r, IH by lia.
Qed.

(** ** Normal forms keep the meaning *)

Section Soundness.
  Variables (w : world) (s : list Z).

  Definition worth (p : polynomial) := total (fun t => multiplied (value w s) (fst t) * snd t) p.
  Fixpoint verdict (f : form) :=
    match f with
    | Yes => true | No => false | Row p c => 0 <=? worth p + c
    | Both a b => verdict a && verdict b | Either a b => verdict a || verdict b
    end.

  Lemma worth_cons m c p : worth ((m, c) :: p) = multiplied (value w s) m * c + worth p.
  Proof. reflexivity. Qed.
  Lemma worth_nil : worth [] = 0.
  Proof. reflexivity. Qed.

  Lemma worth_add_term m c p : worth (add_term m c p) = worth ((m, c) :: p).
  Proof.
    induction p as [|[n d] p IH]; cbn [add_term]; [easy|]. destruct (order_lists order m n) eqn:E; [|easy|].
    - apply order_lists_Eq in E as ->; [|apply Forall_forall; intros; apply order_Eq].
      destruct (Z.eqb_spec (c + d) 0); rewrite !worth_cons; nia.
    - rewrite !worth_cons in *. lia.
  Qed.

  Lemma worth_number z : worth (of_number z) = z.
  Proof. unfold of_number. destruct (Z.eqb_spec z 0); [easy|]. rewrite worth_cons, worth_nil. unfold multiplied. cbn [map fold_right]. lia. Qed.

  Lemma worth_atom e : worth (atom e) = value w s e.
  Proof. unfold atom. rewrite worth_cons, worth_nil. unfold multiplied. cbn [map fold_right]. lia. Qed.

  Lemma worth_add p q : worth (add p q) = worth p + worth q.
  Proof. unfold add. induction p as [|[m c] p IH]; [easy|]. cbn [fold_right fst snd]. rewrite worth_add_term, !worth_cons. lia. Qed.

  Lemma worth_opposite p : worth (opposite p) = - worth p.
  Proof. unfold opposite. induction p as [|[m c] p IH]; [easy|]. cbn [map fst snd]. rewrite !worth_cons. lia. Qed.

  Lemma worth_subtract p q : worth (subtract p q) = worth p - worth q.
  Proof. unfold subtract. now rewrite worth_add, worth_opposite. Qed.

  Lemma worth_multiply p q : worth (multiply p q) = worth p * worth q.
  Proof.
    assert (I : forall x m, multiplied (value w s) (insert x m) = value w s x * multiplied (value w s) m).
    { unfold multiplied. induction m as [|y m IH]; [easy|]. cbn [insert]. destruct (order x y); cbn [map fold_right]; nia. }
    assert (M : forall m n, multiplied (value w s) (fold_right insert n m) = multiplied (value w s) m * multiplied (value w s) n).
    { induction m; intros; cbn [fold_right]; rewrite ?I, ?IHm; unfold multiplied; cbn [map fold_right]; ring. }
    unfold multiply. induction p as [|[m c] p IH]; [easy|]. cbn [fold_right fst snd].
    rewrite worth_add, IH, worth_cons, Z.mul_add_distr_r. f_equal. clear IH.
    induction q as [|[n d] q IH]; cbn [map fst snd]; rewrite ?worth_nil, ?worth_cons, ?M, ?IH; ring.
  Qed.

  Lemma worth_as_number p z : as_number p = Some z -> worth p = z.
  Proof.
    destruct p as [|[[] c] []]; intros [= <-]; [easy|]. rewrite worth_cons, worth_nil. unfold multiplied. cbn [map fold_right]. lia.
  Qed.

  Lemma value_write p : value w s (write p) = worth p.
  Proof.
    unfold write. induction p as [|[m c] p IH]; [easy|]. cbn [fold_right fst snd]. evaluate. rewrite IH, worth_cons. f_equal.
    unfold multiplied. induction m as [|x m IHm]; cbn [fold_right map]; evaluate; rewrite ?IHm; ring.
  Qed.

  Lemma verdict_both a b : verdict (both a b) = verdict a && verdict b.
  Proof. destruct a, b; cbn; now rewrite ?andb_true_r, ?andb_false_r. Qed.
  Lemma verdict_either a b : verdict (either a b) = verdict a || verdict b.
  Proof. destruct a, b; cbn; now rewrite ?orb_true_r, ?orb_false_r. Qed.
  Lemma verdict_deny f : verdict (deny f) = negb (verdict f).
  Proof. induction f; cbn [deny verdict]; rewrite ?worth_opposite; lia. Qed.

  Lemma verdict_rounded p c : verdict (rounded p c) = (0 <=? worth p + c).
  Proof.
    unfold rounded. set (d := fold_right _ 0 p).
    assert (D : forall k, (k | d) -> worth p = k * worth (map (fun t => (fst t, snd t / k)) p)).
    { subst d. induction p as [|[m a] p IH]; cbn [map fold_right fst snd]; intros k K; [rewrite worth_nil; lia|].
      apply Z.gcd_divide_iff in K as [[q ->] K]. rewrite !worth_cons, (IH k K).
      destruct (Z.eq_dec k 0) as [->|]; rewrite ?Z.div_mul by easy; ring. }
    assert (0 <= d) by (destruct p; [easy | apply Z.gcd_nonneg]).
    rewrite (D d) by reflexivity. clearbody d. clear D. destruct (Z.eqb_spec d 0) as [->|]; [now destruct (0 <=? c) eqn:E|].
    cbn [verdict]. generalize (worth (map (fun t => (fst t, snd t / d)) p)). intros x.
    pose proof (Z.div_mod c d). pose proof (Z.mod_pos_bound c d). apply eq_true_iff_eq. rewrite !Z.leb_le. nia.
  Qed.

  Lemma verdict_natural p : verdict (natural p) = (0 <=? worth p).
  Proof.
    destruct p as [|[[] c] p]; unfold natural; rewrite verdict_rounded; f_equal; [|lia].
    rewrite worth_cons. unfold multiplied. cbn [map fold_right]. lia.
  Qed.

  Lemma verdict_vanishes p : verdict (vanishes p) = (worth p =? 0).
  Proof. unfold vanishes. rewrite verdict_both, !verdict_natural, worth_opposite. lia. Qed.

  Lemma test_joined o (op : bool -> bool -> bool) unit a b : (o, op, unit) = (And, andb, true) \/ (o, op, unit) = (Or, orb, false) ->
    test w s (joined o a b) = op (test w s a) (test w s b).
  Proof.
    intros O. set (over := fold_right (fun e => op (test w s e)) unit).
    assert (P : forall e, over (parts o e) = test w s e).
    { destruct O as [[= -> -> ->]|[= -> -> ->]]; induction e as [| | | |[] x y _ IH| |];
        cbn [parts operator_code Z.eqb Pos.eqb over fold_right]; fold over; rewrite ?IH, ?andb_true_r, ?orb_false_r; reflexivity. }
    assert (I : forall x l, over (insert_once x l) = op (test w s x) (over l)).
    { induction l as [|y l IH]; [easy|]. cbn [insert_once]. destruct (order x y) eqn:E; [apply order_Eq in E as ->|easy|];
        cbn [over fold_right]; fold over; rewrite ?IH; destruct O as [[= -> -> ->]|[= -> -> ->]]; lia. }
    assert (J : forall l m, over (fold_right insert_once m l) = op (over l) (over m)).
    { induction l; intros; cbn [fold_right]; rewrite ?I, ?IHl; cbn [over fold_right]; fold over;
        destruct O as [[= -> -> ->]|[= -> -> ->]]; lia. }
    assert (C : forall l x, test w s (chain o x l) = over (x :: l)).
    { destruct O as [[= -> -> ->]|[= -> -> ->]]; induction l; intros; cbn [chain]; evaluate; rewrite ?IHl; cbn [over fold_right]; lia. }
    unfold joined. destruct (fold_right insert_once _ _) eqn:E.
    - now destruct O as [[= -> -> ->]|[= -> -> ->]].
    - now rewrite C, <- E, J, !P.
  Qed.

  Lemma test_write_form f : test w s (write_form f) = verdict f.
  Proof.
    induction f; cbn [write_form verdict]; try easy.
    - evaluate. rewrite value_write. lia.
    - rewrite (test_joined And andb true) by auto. congruence.
    - rewrite (test_joined Or orb false) by auto. congruence.
  Qed.

  Lemma worth_choose f p q : worth (choose f p q) = if verdict f then worth p else worth q.
  Proof.
    assert (worth (if p == q then p else atom (If (write_form f) (write p) (write q))) = if verdict f then worth p else worth q).
    { destruct (equal_spec p q) as [->|]; [now destruct (verdict f)|]. rewrite worth_atom. evaluate. now rewrite test_write_form, !value_write. }
    now destruct f.
  Qed.

  Ltac numbers p q :=
    pose proof (worth_as_number p) as P; pose proof (worth_as_number q) as Q;
    destruct (as_number p) as [a|], (as_number q) as [b|]; try specialize (P _ eq_refl); try specialize (Q _ eq_refl).

  Lemma worth_quotient p q : worth (quotient p q) = worth p / worth q.
  Proof.
    assert (worth (atom (Op Div (write p) (write q))) = worth p / worth q) by (rewrite worth_atom; evaluate; now rewrite !value_write).
    unfold quotient. numbers p q; try easy; [now rewrite worth_number, P, Q|].
    destruct b as [|[]|]; try easy. now rewrite Q, Z.div_1_r.
  Qed.

  Lemma worth_remainder p q : worth (remainder p q) = worth p mod worth q.
  Proof. unfold remainder. rewrite worth_subtract, worth_multiply, worth_quotient. pose proof (Z_div_mod_eq_full (worth p) (worth q)). lia. Qed.

  Lemma worth_power p q : worth (power p q) = worth p ^ worth q.
  Proof.
    assert (worth (atom (Op Pow (write p) (write q))) = worth p ^ worth q) by (rewrite worth_atom; evaluate; now rewrite !value_write).
    unfold power. numbers p q; try easy; [now rewrite Zpower_equiv, worth_number, P, Q|].
    destruct (_ && _) eqn:E; [|easy]. replace (worth q) with (Z.of_nat (Z.to_nat b)) by lia. clear.
    induction (Z.to_nat b) as [|n IH]; [apply worth_number|].
    rewrite Nat2Z.inj_succ, Z.pow_succ_r, <- IH by lia. apply worth_multiply.
  Qed.

  Lemma worth_worked_out e : worth (worked_out e) = value w s e.
  Proof.
    unfold worked_out. destruct (constant e) eqn:E; [|apply worth_atom].
    destruct (outright e) eqn:O; [apply outright_sound in O as <- | apply worth_atom].
    rewrite worth_number. unfold value. now rewrite (eval_constant w s).
  Qed.

  Lemma worth_over_range k p q body : worth (over_range k p q body) = fst (bound k (worth p) (worth q) (fun i => eval w (i :: s) body)).
  Proof.
    assert (E : value w s (Bind k (write p) (write q) body) = fst (bound k (worth p) (worth q) (fun i => eval w (i :: s) body)))
      by now rewrite <- !value_write.
    unfold over_range. numbers p q; try now rewrite worth_atom.
    destruct (Z.ltb_spec (b - a) 1000); [now rewrite worth_worked_out|].
    destruct (constant body) eqn:C; [|now destruct (match k with First => _ | _ => _ end); rewrite ?worth_worked_out, ?worth_atom].
    destruct k; try (now rewrite worth_atom); clear E;
      rewrite worth_number, P, Q, (bound_ext _ _ _ _ (fun _ => eval nothing [] body)) by (intros; symmetry; now apply eval_constant);
      cbn [bound fst number]; refold.
    - now rewrite sum_constant by lia.
    - now rewrite product_constant by lia.
    - destruct (first_spec a b (fun _ => test nothing [] body)) as [A B]. specialize (B a). destruct (test nothing [] body); lia.
  Qed.

  Lemma worth_binding k p q body : worth (binding k p q body) = fst (bound k (worth p) (worth q) (fun i => eval w (i :: s) body)).
  Proof.
    unfold binding. repeat match goal with |- context [match ?x with _ => _ end] => destruct x; try apply worth_over_range end;
      rewrite ?worth_number; cbn [bound eval operate number fst]; unfold sum, product; induction (range _ _) as [|i l IH]; try easy.
    cbn [map fold_right]. now rewrite <- IH.
  Qed.

  Definition normal_value (n : normal) := match n with inl p => number (worth p) | inr f => truth (verdict f) end.

  Lemma worth_as_polynomial n : worth (as_polynomial n) = fst (normal_value n).
  Proof. destruct n as [|f]; [easy|]. cbn [as_polynomial]. now rewrite worth_choose, worth_number. Qed.

  Lemma verdict_as_form n : verdict (as_form n) = snd (normal_value n).
  Proof. destruct n; [|easy]. cbn [as_form]. now rewrite verdict_deny, verdict_vanishes. Qed.

  Hint Rewrite verdict_deny verdict_both verdict_either verdict_natural verdict_vanishes verdict_as_form worth_as_polynomial
    worth_add worth_opposite worth_subtract worth_multiply worth_quotient worth_remainder worth_power worth_choose : normal.

  Lemma normal_operation_sound o x y : normal_value (normal_operation o x y) = operate o (normal_value x) (normal_value y).
  Proof.
    assert (G : forall x, verdict (natural (subtract (as_polynomial x) (as_polynomial y))) = (fst (normal_value x) >=? fst (normal_value y)))
      by (intros; autorewrite with normal; lia).
    destruct o; cbn [normal_operation normal_value operate]; f_equal; autorewrite with normal; try reflexivity; try lia.
    1-2: destruct (_ <=? _) eqn:E; lia.
    destruct x as [|f]; [apply G|]. destruct (as_number (as_polynomial y)) as [[|[]|]|] eqn:E; try apply G.
    apply worth_as_number in E. rewrite <- worth_as_polynomial with (n := y), E. cbn. now destruct (verdict f).
  Qed.
End Soundness.
Arguments worth : simpl never.

Theorem normalise_sound w e : forall s, normal_value w s (normalise e) = eval w s e.
Proof.
  assert (L : forall s l, Forall (fun e => forall s, normal_value w s (normalise e) = eval w s e) l ->
    map (value w s) (map (fun a => write (as_polynomial (normalise a))) l) = map (value w s) l).
  { intros. rewrite map_map. eapply map_Forall; [eassumption|]. intros ? _ E. now rewrite value_write, worth_as_polynomial, E. }
  induction e as [| | | | | |b low high body IHl IHh IH]; intros s; cbn [normalise normal_value eval].
  - now rewrite worth_number.
  - now rewrite worth_atom.
  - rewrite worth_atom. unfold value. cbn. do 2 f_equal. now apply L.
  - rewrite worth_worked_out. unfold value. cbn [eval fst number]. do 2 f_equal. now apply L.
  - now rewrite normal_operation_sound, IHe1, IHe2.
  - rewrite <- IHe1, <- IHe2, <- IHe3, <- verdict_as_form, <- !worth_as_polynomial.
    destruct (as_form (normalise e1)); now rewrite ?worth_choose.
  - assert (T : forall s, fst (eval w s (write (as_polynomial (normalise body)))) = fst (eval w s body))
      by (intros; rewrite <- (IH s0), <- worth_as_polynomial; apply value_write).
    assert (F : forall s f, snd (eval w s (write_form f)) = verdict w s f) by (intros; apply test_write_form).
    destruct b; cbn [normal_value]; unfold somewhere;
      rewrite ?verdict_deny, ?verdict_natural, ?worth_subtract, worth_binding, !worth_as_polynomial, IHl, IHh;
      cbn [bound fst number]; rewrite ?every_some, ?some_first.
    1-3: do 2 f_equal. 4: do 2 f_equal. 5: f_equal.
    4-5: apply eq_true_iff_eq; rewrite !Z.leb_le, Z.le_0_sub.
    4-5: match goal with |- ?a <= _ <-> ?b <= _ => replace a with b; [easy|f_equal] end.
    all: extensionality i; now rewrite ?T, ?F, ?verdict_deny, ?verdict_as_form, ?IH.
Qed.

Lemma worth_of w s e : worth w s (polynomial_of e) = value w s e.
Proof. unfold polynomial_of. now rewrite worth_as_polynomial, normalise_sound. Qed.

Lemma verdict_of w s e : verdict w s (form_of e) = test w s e.
Proof. unfold form_of. now rewrite verdict_as_form, normalise_sound. Qed.
