(** How many colours a formula names: it joins equations for the colour by "or" and "exists", each perhaps after conditions. *)

From Hat Require Export Checker.Terms.

(** The colour is the last number on the stack, in the place [own]. *)
Definition blind (own : nat) := within (fun _ => true) (fun k => negb (k =? own)%nat).

Fixpoint names_colours (own : nat) (e : expr) :=
  match e with
  | Num z => z =? 0
  | Op Or a b => names_colours own a &&& names_colours own b
  | Op And a b => blind own a &&& names_colours own b
  | Op Equal a b => (a == Var own) &&& blind own b
  | Bind Some_ low high body => blind own low &&& blind own high &&& names_colours (S own) body
  | _ => false
  end.

Fixpoint most_named (condition e : expr) : expr :=
  match e with
  | Op And a b => most_named (condition /\ a) b
  | Op Or a b => If condition (most_named 1 a + most_named 1 b) 0
  | Bind _ low high body => If condition (Bind Sum low high (most_named 1 body)) 0
  | Num _ => 0
  | _ => If condition 1 0
  end%e.

Lemma eval_blind w s c e : blind (length s) e = true -> eval w (s ++ [c]) e = eval w (s ++ [0]) e.
Proof.
  intros B. apply (eval_within _ w w e) with (2 := B); [easy|]. intros k K. rewrite !get_nth.
  destruct (Nat.lt_ge_cases k (length s)); [now rewrite !app_nth1 | rewrite !nth_overflow; rewrite ?app_length; cbn; lia].
Qed.

Theorem most_named_sound w e : forall s condition, names_colours (length s) e = true ->
  few (value w (s ++ [0]) (most_named condition e)) (fun c => test w (s ++ [0]) condition = true /\ test w (s ++ [c]) e = true).
Proof.
  assert (I : forall t (c : bool) P, few t P -> few (if c then t else 0) (fun x : Z => c = true /\ P x)).
  { intros t [] P F; [now apply (few_fewer _ _ _ _ F) | now exists []]. }
  induction e as [z| | | |[] a b IHa IHb| |[] low high body _ _ IH]; intros s condition; try easy; cbn [names_colours most_named]; rewrite ?lazy_and.
  - intros ->%Z.eqb_eq. now exists [].
  - intros [->%equal_eq B]. evaluate. apply I. exists [value w (s ++ [0]) b]. split; [easy|]. intros c.
    unfold value. rewrite get_nth, nth_middle, eval_blind by easy. left. lia.
  - intros [A B]. apply (few_fewer _ _ _ _ (IHb s (condition /\ a)%e B)); [easy|]. intros c. evaluate. unfold test. rewrite (eval_blind w s c a A). lia.
  - intros [A B]. evaluate. apply I, (few_fewer _ _ _ _ (few_union _ _ _ _ (IHa s (Num 1) A) (IHb s (Num 1) B))); [easy|].
    intros c [|]%orb_true_iff; auto.
  - intros [[L H] B]. evaluate. apply I. unfold sum, some.
    apply few_fewer with (total (fun i => value w (i :: s ++ [0]) (most_named 1 body)) (range (value w (s ++ [0]) low) (value w (s ++ [0]) high)))
      (fun c => existsb (fun i => test w (i :: s ++ [c]) body) (range (value w (s ++ [0]) low) (value w (s ++ [0]) high)) = true);
      [|easy | intros c; now rewrite (eval_blind w s c low), (eval_blind w s c high)].
    induction (range _ _) as [|i l IHl]; [now exists []|].
    apply (few_fewer _ _ _ _ (few_union _ _ _ _ (IH (i :: s) (Num 1) B) IHl)); [easy|]. intros c [|]%orb_true_iff; auto.
Qed.
