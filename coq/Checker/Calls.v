(** A condition at each call that is reached in working out a term. *)

From Hat Require Export Checker.Conditions.

Section Calls.
  Variables (fixed : symbols) (at_call : symbol -> list expr -> condition).

  (** The stack is the list of indices in slot 0. Slot 1 is used up. *)
  Fixpoint Reached (e : expr) : condition :=
    let each := fold_right (fun a => Also (Reached a)) (Verify true) in
    if mentions_only fixed e then Verify true else
    match e with
    | Num _ | Var _ => Verify true
    | Call f l => each l ;; if fixed f then Verify true else at_call f l
    | Rec _ _ l => each l
    | Op And a b => Reached a ;; On a $0 ⇒ Reached b
    | Op Or a b => Reached a ;; ~ On a $0 ⇒ Reached b
    | Op _ a b => Reached a ;; Reached b
    | If c a b => Reached c ;; (On c $0 ⇒ Reached a) ;; ~ On c $0 ⇒ Reached b
    | Bind _ low high body => Reached low ;; Reached high ;;
        Any 1 EmptyString 1 (On low $0 <= On (Var 0) $1 /\ On (Var 0) $1 <= On high $0 ⇒ Put 0 (Append $1 $0) (Reached body))
    end.

  Variables (w w' : world) (outer : slots).
  Definition from_two (env : slots) := forall k, env (S (S k)) = outer (S (S k)).
  Hypothesis agrees : agree fixed w w'.
  Hypothesis calls_agree : forall f l env, from_two env -> fixed f = false -> means (at_call f l) w env ->
    let arguments := map (value w (snd (env 0%nat))) l in w' f arguments = w f arguments.

  Lemma reached_agree e : forall env, from_two env -> means (Reached e) w env -> eval w' (snd (env 0%nat)) e = eval w (snd (env 0%nat)) e.
  Proof.
    assert (L : forall l env, Forall (fun e => forall env, from_two env -> means (Reached e) w env ->
        eval w' (snd (env 0%nat)) e = eval w (snd (env 0%nat)) e) l ->
      from_two env -> means (fold_right (fun a => Also (Reached a)) (Verify true) l) w env ->
      map (fun a => fst (eval w' (snd (env 0%nat)) a)) l = map (value w (snd (env 0%nat))) l).
    { induction 1 as [|a l H _ IH]; [easy|]. intros O [A B]. cbn [map]. now rewrite IH, H. }
    induction e as [| | | |o a b IHa IHb|c a b IHc IHa IHb|k low high body IHl IHh IH]; intros env O; cbn [Reached];
      (destruct (mentions_only fixed _) eqn:M; [intros _; now apply (eval_agree fixed) | clear M]); try easy; cbn [eval].
    - intros [A C]. rewrite L by easy. f_equal. destruct (fixed f) eqn:F; [now rewrite agrees | now apply calls_agree].
    - intros A. now rewrite L.
    - destruct o; understand; unfold test; intros [A B]; rewrite (IHa _ O A); try (rewrite (IHb _ O B); reflexivity);
        cbn [operate]; destruct (snd (eval w (snd (env 0%nat)) a)); try reflexivity; rewrite IHb; auto.
    - understand. unfold test. intros (C & A & B). rewrite IHc by easy. destruct (snd (eval w _ c)); [rewrite IHa | rewrite IHb]; auto.
    - understand. intros (A & B & C). rewrite IHl, IHh by easy. apply bound_ext. intros i R. refine (IH _ _ (C [i] eq_refl R)). exact O.
  Qed.
End Calls.
