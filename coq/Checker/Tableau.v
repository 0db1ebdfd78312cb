(** Looks for a contradiction by the logic of "and", "or", "if" and "=" alone. *)

From Hat Require Export Checker.Normal.

Fixpoint equal_forms (f g : form) :=
  match f, g with
  | Yes, Yes | No, No => true
  | Row p c, Row q d => (c =? d) &&& (p == q)
  | Both a b, Both c d | Either a b, Either c d => equal_forms a c &&& equal_forms b d
  | _, _ => false
  end.

Lemma equal_forms_true f : forall g, equal_forms f g = true -> f = g.
Proof. induction f; intros []; cbn; rewrite ?lazy_and, ?Z.eqb_eq, ?equal_true; try easy; intros []; f_equal; auto. Qed.

(** What is known on a branch: that p <= c for each (p, c) of [ceilings], that each of [denied] is false,
    and that each of [pending] is true. *)
Record branch := { ceilings : list (polynomial * Z); denied : list form; pending : list form; closed : bool }.
Definition fresh_branch := Build_branch [] [] [] false.

Fixpoint fails (k : branch) (f : form) : bool :=
  match f with
  | Yes => false
  | No => true
  | Row p c => any (fun known => (p == fst known) &&& (snd known + c <? 0)) (ceilings k)
  | Both a b => fails k a ||| fails k b ||| any (equal_forms f) (denied k)
  | Either a b => fails k a &&& fails k b
  end.

Fixpoint learn (f : form) (k : branch) : branch :=
  if closed k then k else
  match f with
  | Yes => k
  | No => Build_branch [] [] [] true
  | Row p c => Build_branch ((opposite p, c) :: ceilings k) (denied k) (pending k) (fails k f)
  | Both a b => learn b (learn a k)
  | Either _ _ => Build_branch (ceilings k) (deny f :: denied k) (f :: pending k) (fails k f)
  end.

(** The one alternative that is left, if there is no other. *)
Fixpoint forced (k : branch) (f : form) : option form :=
  match f with
  | Either a b => if fails k a then forced k b else if fails k b then forced k a else None
  | _ => Some (if fails k f then No else f)
  end.

Definition with_pending (k : branch) (l : list form) := Build_branch (ceilings k) (denied k) l (closed k).

(** One pass over the clauses. It gives those that stay undecided. *)
Fixpoint propagate (clauses : list form) (k : branch) : branch * list form :=
  match clauses with
  | [] => (k, [])
  | f :: rest =>
      if closed k then (k, []) else
      match forced k f with
      | Some g => propagate rest (learn g k)
      | None => let (k, left) := propagate rest k in (k, f :: left)
      end
  end.

Definition assume (e : expr) := learn (form_of e).

Definition swapped (old new : expr) (k : branch) := fold_right (fun e => assume (swap old new e)) fresh_branch
  (map (fun known => write (fst known) <= Num (snd known))%e (ceilings k) ++ map write_form (pending k)).

Fixpoint first_found {A B} (f : A -> option B) (l : list A) :=
  match l with [] => None | x :: rest => match f x with None => first_found f rest | found => found end end.

(** An atom, and what a known equation says that it is. *)
Definition solved (wanted : expr -> bool) (k : branch) (known : polynomial * Z) : option (expr * expr) :=
  let (p, c) := known in
  if fails k (Row (opposite p) (c - 1)) then first_found (fun term =>
    match term with
    | ([a], (1 | -1) as sign) =>
        let rest := write (subtract (atom a) (multiply (of_number sign) (subtract p (of_number c)))) in
        if wanted a &&& (swap a 0 rest == rest) then Some (a, rest) else None
    | _ => None
    end) p
  else None.

(** Variables go first, so that equal calls come to look alike. A choice stays, as its branches say more. *)
Definition some_solution (k : branch) := first_found (fun wanted => first_found (solved wanted k) (ceilings k))
  [fun a => match a with Var _ | Call _ [] => true | _ => false end; fun a => match a with If _ _ _ => false | _ => true end].

Fixpoint some_choice (e : expr) : option (expr * expr * expr) :=
  match e with
  | If c a b => Some (c, a, b)
  | Op _ a b | Bind _ a b _ => match some_choice a with None => some_choice b | found => found end
  | Call _ l | Rec _ _ l => fold_right (fun a found => match found with None => some_choice a | _ => found end) None l
  | _ => None
  end.

(** The kernel needs no witness that a divides a. *)
Definition divided_by_itself (k : branch) :=
  first_found (fun x => match x with Op Div a b => if a == b then Some a else None | _ => None end)
    (flat_map (fun known => flat_map fst (fst known)) (ceilings k)).

(** Where no clause is left: branches with one atom fewer, of which one is true. *)
Definition simpler (k : branch) : option (list branch) :=
  match some_solution k, first_found (fun known => some_choice (write (fst known))) (ceilings k) with
  | Some (old, new), _ => Some [swapped old new k]
  | _, Some (c, a, b) => Some [assume c (swapped (If c a b) a k); assume (~ c) (swapped (If c a b) b k)]
  | _, _ => option_map (fun a => [swapped (a / a) (If (a = 0) 0 1) k])%e (divided_by_itself k)
  end.

(** The [facts] are many, so they are never split. *)
Fixpoint refuted (fuel : nat) (facts : list form) (k : branch) : bool :=
  closed k |||
  match fuel with
  | O => false
  | S fuel =>
      let (k1, own) := propagate (pending k) (with_pending k []) in
      let (k2, others) := propagate facts k1 in
      let clauses := pending k2 ++ own in
      if closed k2 ||| (length own + length others <? length (pending k) + length facts)%nat
      then refuted fuel others (with_pending k2 clauses)
      else match clauses with
      | Either a b as f :: rest => let k3 := with_pending k2 rest in
          if fails (Build_branch (ceilings k3) [] [] false) (deny f) then refuted fuel others k3
          else refuted fuel others (learn a k3) &&& refuted fuel others (learn b k3)
      | _ => match simpler k2 with Some cases => all (refuted fuel others) cases | None => false end
      end
  end.

Definition contradictory := refuted 2000.
Global Strategy opaque [refuted].

Section Soundness.
  Variables (w : world) (s : list Z).
  Definition all_true_forms := Forall (fun f => verdict w s f = true).

  Definition on_branch (k : branch) :=
    closed k = false /\ Forall (fun known => worth w s (fst known) <= snd known) (ceilings k) /\
    Forall (fun f => verdict w s f = false) (denied k) /\ all_true_forms (pending k).

  Lemma on_fresh_branch : on_branch fresh_branch.
  Proof. repeat constructor. Qed.

  Lemma fails_sound k f : on_branch k -> verdict w s f = true -> fails k f = false.
  Proof.
    intros (_ & C & D & _). rewrite Forall_forall in C, D. induction f; intros V; try easy; cbn [fails].
    - apply not_true_is_false. intros ([q d] & I%C & [E ?]%lazy_and)%any_true. cbn in *.
      apply equal_true in E as ->. lia.
    - rewrite IHf1, IHf2 by (cbn in V; lia). apply not_true_is_false.
      intros (g & ?%D & <-%equal_forms_true)%any_true. congruence.
    - cbn in V. apply orb_true_iff in V as [->%IHf1 | ->%IHf2]; [|destruct (fails k f1)]; easy.
  Qed.

  Lemma learn_sound f : forall k, on_branch k -> verdict w s f = true -> on_branch (learn f k).
  Proof.
    induction f; intros k K V; pose proof (fails_sound k _ K V); pose proof K as (E & ? & ? & ?); cbn [learn]; rewrite E; try easy.
    - repeat constructor; try easy. cbn in *. rewrite worth_opposite. lia.
    - cbn in V. apply IHf2; [apply IHf1|]; (easy || lia).
    - repeat constructor; try easy. now rewrite verdict_deny, V.
  Qed.

  Lemma forced_sound k f g : on_branch k -> forced k f = Some g -> verdict w s f = true -> verdict w s g = true.
  Proof.
    intros K. induction f as [| | | |a IHa b IHb]; intros F V; pose proof (fails_sound k _ K V) as E;
      cbn [forced] in F; try (rewrite E in F; congruence).
    pose proof (fails_sound k a K). pose proof (fails_sound k b K). cbn in V.
    destruct (fails k a); [|destruct (fails k b); [|easy]]; [apply IHb | apply IHa]; (easy || lia).
  Qed.

  Lemma propagate_sound clauses : all_true_forms clauses -> forall k, on_branch k ->
    on_branch (fst (propagate clauses k)) /\ all_true_forms (snd (propagate clauses k)).
  Proof.
    induction 1 as [|f rest V _ IH]; intros k K; cbn [propagate]; [now repeat split; try apply K; constructor|].
    rewrite (proj1 K). destruct (forced k f) eqn:F.
    - apply IH, learn_sound; eauto using forced_sound.
    - destruct (IH k K), (propagate rest k). now split; [|constructor].
  Qed.

  Lemma with_pending_sound k l : on_branch k -> all_true_forms l -> on_branch (with_pending k l).
  Proof. unfold on_branch. cbn. tauto. Qed.

  Lemma assume_sound e k : on_branch k -> test w s e = true -> on_branch (assume e k).
  Proof. intros. apply learn_sound; now rewrite ?verdict_of. Qed.

  Lemma swapped_sound old new k : on_branch k -> value w s new = value w s old -> on_branch (swapped old new k).
  Proof.
    intros (_ & C & _ & P) E. unfold swapped. set (l := _ ++ _). assert (T : Forall (fun e => test w s e = true) l).
    { apply Forall_app. rewrite !Forall_map. split; (eapply Forall_impl; [|eassumption]); intros ?; cbn beta.
      - evaluate. rewrite value_write. lia.
      - now rewrite test_write_form. }
    induction T; [apply on_fresh_branch|]. apply assume_sound; [easy|]. unfold test. now rewrite eval_swap.
  Qed.

  Lemma first_found_some {A B} (f : A -> option B) l y : first_found f l = Some y -> exists x, In x l /\ f x = Some y.
  Proof. induction l as [|x l IH]; cbn; [easy|]. destruct (f x) eqn:E; [intros <-; eauto | firstorder]. Qed.

  Lemma simpler_sound k cases : on_branch k -> simpler k = Some cases -> exists k', In k' cases /\ on_branch k'.
  Proof.
    intros K. unfold simpler. destruct (some_solution k) as [[old new]|] eqn:E.
    - intros [= <-]. eexists. split; [now left|]. apply swapped_sound; [easy|].
      apply first_found_some in E as (wanted & _ & ([p c] & I & E)%first_found_some). unfold solved in E. destruct (fails k _) eqn:F; [|easy].
      assert (P : worth w s p = c).
      { pose proof (fails_sound k (Row (opposite p) (c - 1)) K) as V. cbn [verdict] in V. rewrite F, worth_opposite in V.
        destruct K as (_ & C & _). rewrite Forall_forall in C. apply C in I. cbn in I. lia. }
      apply first_found_some in E as ([[|a []] [|[]|[]]] & _ & E); try easy; cbv zeta in E; destruct (wanted a &&& _); try easy;
        apply (f_equal (option_map (fun x => value w s (snd x) - value w s (fst x)))) in E; cbn [option_map fst snd] in E;
        rewrite value_write, worth_subtract, worth_multiply, worth_subtract, !worth_number, worth_atom in E;
        apply (f_equal (fun x => match x with Some z => z | None => 0 end)) in E; lia.
    - destruct (first_found (fun _ => _) _) as [[[c a] b]|]; [|destruct (divided_by_itself k) as [a|]]; intros [= <-].
      2: { eexists. split; [now left|]. apply swapped_sound; [easy|]. evaluate. destruct (Z.eqb_spec (value w s a) 0) as [->|]; [easy | now rewrite Z.div_same]. }
      destruct (test w s c) eqn:C; eexists; [split; [now left|] | split; [right; now left|]];
        (apply assume_sound; [apply swapped_sound; [easy|]|]); try easy; evaluate; now rewrite C.
  Qed.

  Lemma refuted_sound fuel : forall facts k, all_true_forms facts -> on_branch k -> refuted fuel facts k = false.
  Proof.
    induction fuel as [|fuel IH]; intros facts k F K; cbn [refuted]; rewrite (proj1 K); [easy|].
    destruct (propagate_sound (pending k)) with (k := with_pending k []) as [K1 O]; [apply K | now apply with_pending_sound; [|constructor] |].
    destruct (propagate (pending k) _) as [k1 own]. destruct (propagate_sound facts F k1 K1) as [K2 F2].
    destruct (propagate facts k1) as [k2 others]. cbn [fst snd] in *.
    assert (C : all_true_forms (pending k2 ++ own)) by (apply Forall_app; split; [apply K2 | easy]).
    destruct (closed k2 ||| _); [auto using with_pending_sound|].
    assert (S : match simpler k2 with Some cases => all (refuted fuel others) cases | None => false end = false).
    { destruct (simpler k2) eqn:E; [|easy]. apply simpler_sound in E as (k' & I & K'); [|easy].
      apply not_true_is_false. rewrite all_true. intros A%(fun A => A k' I). now rewrite IH in A. }
    destruct C as [|[| | | |a b] rest V R]; try easy. pose proof (with_pending_sound k2 rest K2 R) as K3.
    destruct (fails _ (deny _)); [auto|]. cbn in V. apply orb_true_iff in V as [V|V].
    - now rewrite IH by auto using learn_sound.
    - rewrite (IH _ (learn b _)) by auto using learn_sound. now destruct (refuted _ _ _).
  Qed.

  Lemma contradictory_sound facts k : contradictory facts k = true -> all_true_forms facts -> ~ on_branch k.
  Proof. intros C F K. unfold contradictory in C. now rewrite refuted_sound in C. Qed.
End Soundness.

