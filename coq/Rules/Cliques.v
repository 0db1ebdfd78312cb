(** A complete game wins exactly when the sum of g/h is at least 1. *)

From Hat Require Export Checker.Conditions Theory.Cliques.

Definition Clique (D : drawing) (S : table) : condition.
Proof.
  refine (Hence (Each 0 D (At S $0 ⇒ Each 1 D (At S $1 ⇒ ~ Same $0 $1 ⇒ Show (Sees D $0 $1)))) (fun w _ => is_clique (graph_at w D) (marked w S)) _).
  abstract (intros w env H u v U V X Y; exact (H u U X v V Y)).
Defined.

Definition At_least (won : bool) (a b : term) := (if won then b <= a else a <= b)%s.
Definition Decided (won : bool) (G : scheme) (added whole : term) :=
  Good G ;; if won then Clique G (Table [] 1) ;; Show (whole <= added) else Show (added < whole).

Lemma decided_sound won G added whole w share : means (Decided won G added whole) w blank ->
  let whole := fst (term_of whole w blank) in 1 <= whole -> fst (term_of added w blank) = total share (vertices (game_at w G)) ->
  (forall v, v ∈ game_at w G -> let (a, b) := (guesses (game_at w G) v * whole, share v * hats (game_at w G) v) in if won then b <= a else a <= b) ->
  holds w (Outcome won G).
Proof.
  intros [D M] all W E S. destruct won; (split; [exact D|]).
  - destruct M as [C T]. apply (shares_win _ share all D C W S). now rewrite <- E.
  - apply (shares_lose _ share all D W S). now rewrite <- E.
Qed.

Theorem shares_rule won G (share : table) (whole : expr) :
  rule (Decided won G (Over Add_up 0 G (At share $0)) whole ;; Show (1 <= whole) ;;
        Each 0 G (Show (At_least won (Guesses G $0 * whole) (At share $0 * Hats G $0))))
    (Outcome won G).
Proof. intros w (M & W & S). apply (decided_sound _ _ _ _ _ (label w share) M W eq_refl). now destruct won. Qed.

(** Here each family is a box, all of whose vertices have one share. The whole is the product of the factors. *)
Definition sides (f : family) := map (fun r => snd r - fst r + 1)%e (bounds f).
Definition is_box (f : family) := (guard f == Num 1) &&& (map (fun r => (closed_term (fst r), closed_term (snd r))) (bounds f) == bounds f).

Lemma count_box w f : is_box f = true -> (forall e, In e (sides f) -> 0 <= value w [] e) ->
  count (members w f) = value w [] (fold_right (Op Mul) (Num 1) (sides f)).
Proof.
  intros [G%equal_eq B%equal_eq]%lazy_and. unfold members, sides. rewrite G. generalize (@nil Z) at 2.
  induction (bounds f) as [|[low high] l IH]; intros start N; [easy|]. injection B as L H B.
  cbn [points map fold_right fst snd]. rewrite <- L, <- H at 1. unfold closed_term. rewrite !value_apply. cbn [map].
  pose proof (N _ (or_introl eq_refl)) as S. revert S. cbn [fst snd]. evaluate. intros S.
  replace (value w [] high + _ + 1) with (count (range (value w [] low) (value w [] high))) by (rewrite range_length; lia).
  unfold each. induction (range _ _) as [|i r IHr]; [easy|]. cbn [flat_map length].
  rewrite app_length, Nat2Z.inj_add, IHr, IH by (easy || intros; apply N; now right). lia.
Qed.

Theorem clique_rule won (G : scheme) (shares : table) (factors : list expr) :
  let whole := fold_right (Op Mul) (Num 1) factors in let share family := table_at shares (family, []) in
  let added := fold_right (fun f => Op Add (fold_right (Op Mul) (Num 1) (sides f) * share (name f))) (Num 0) (families G) in
  rule (Decided won G added whole ;; For_each factors (fun e => Show (1 <= e)) ;;
        For_each (families G) (fun f => Verify (is_box f) ;; For_each (sides f) (fun e => Show (0 <= e))) ;;
        Each 0 G (By_family $0 (fun family => Show (Guesses G $0 * whole = share family * Hats G $0))))
    (Outcome won G).
Proof.
  intros whole share added w (M & F & B & S). apply (decided_sound _ _ _ _ _ (fun v => value w [] (share (fst v))) M).
  - revert F. understand. clear. subst whole. induction factors as [|e l IH]; [easy|]. intros F. cbn [fold_right]. evaluate.
    specialize (IH (fun x X => F x (or_intror X))). specialize (F e (or_introl eq_refl)). nia.
  - revert B. understand. clear. subst added. cbn [game_at board graph_at described vertices]. induction (families G) as [|f l IH]; [easy|].
    intros B. cbn [fold_right map concat]. evaluate. rewrite total_app, IH, <- count_box, <- total_constant by (auto with datatypes; apply B; now left).
    f_equal. apply total_ext. now intros v [-> _]%in_members.
  - intros v E%S. revert E. understand. intros ->. now destruct won.
Qed.
