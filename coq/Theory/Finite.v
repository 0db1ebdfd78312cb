(** Games without parameters, decided by looking at every case: tables of guesses, and refutations of clauses. *)

From Coq Require Import FSetPositive.
From Hat Require Import Theory.Counting.
From Hat Require Export Theory.Tables.

(** ** With and without a hint at once: each sage is told at which of his windows he is, and all but the hinted one have just one. *)

Definition windows (G : game) (hint : option vertex) v := if Some v == hint then hats G v else 1.
Definition winnable_told (G : game) hint width := exists s : Z -> strategy, (forall t, fair G (s t)) /\
  forall p offset, proper G p -> 0 <= offset < width -> exists v, v ∈ G /\ In (p v) (s ((p v - offset) mod windows G hint v) v p).

Lemma told_nothing G : winnable_told G None 1 <-> winnable G.
Proof.
  unfold winnable_told. change (windows G None) with (fun _ : vertex => 1). split; intros (s & F & W).
  - exists (s 0). split; [easy|]. intros p P. destruct (W p 0 P) as (v & ? & R); [easy|]. rewrite Z.mod_1_r in R. now exists v.
  - exists (fun _ => s). split; [easy|]. intros p _ P _. now apply W.
Qed.

Lemma told_hint G a w : good_with_hint G a w -> winnable_told G (Some a) w <-> winnable_with_hint G a w.
Proof.
  intros (_ & A & B). assert (E : forall v, windows G (Some a) v = if v == a then hats G v else 1) by easy. split.
  - intros (s & F & W). exists (fun t v => s (if v == a then t else 0) v). split; [intros t v; apply F|]. split; [now intros t t' v p ->%equal_false|].
    intros p t P T I. destruct (W p ((p a - t) mod hats G a) P) as (v & V & R); [split; [apply Z.mod_pos_bound|]; lia|]. exists v. rewrite E in R.
    destruct (equal_spec v a) as [->|]; [|now rewrite Z.mod_1_r in R]. rewrite Zminus_mod_idemp_r, Z.mod_small in R by lia.
    now replace t with (p a - (p a - t)) by lia.
  - intros (s & F & T & W). exists s. split; [easy|]. intros p offset P O.
    destruct (W p ((p a - offset) mod hats G a) P) as (v & V & R); [apply Z.mod_pos_bound; lia | rewrite Zminus_mod_idemp_r, Z.mod_small; lia |].
    exists v. rewrite E. destruct (equal_spec v a) as [->|]; [easy|]. now rewrite (T _ ((p a - offset) mod hats G a)).
Qed.

(** ** Views: the digits of a view are the colours that the sage sees, and then his window. *)

Record sage := Sage { seat : nat; his_hats : Z; his_guesses : Z; his_windows : Z; bases : list (option Z) }.

Fixpoint sight (bases : list (option Z)) (colours : list Z) (so_far : Z) :=
  match bases, colours with
  | base :: bases, c :: colours => sight bases colours match base with Some h => h * so_far + c | None => so_far end
  | _, _ => so_far
  end.
Definition view k colours t := his_windows k * sight (bases k) colours 0 + t.
Definition worn k (colours : list Z) := nth (seat k) colours 0.
Definition view_at k colours offset := view k colours ((worn k colours - offset) mod his_windows k).

Fixpoint colour_lists (G : game) (l : list vertex) :=
  match l with [] => [[]] | v :: rest => let others := colour_lists G rest in flat_map (fun c => map (cons c) others) (colours G v) end.

Lemma colour_lists_complete G p l : proper G p -> incl l (vertices G) -> In (map p l) (colour_lists G l).
Proof.
  intros P. induction l as [|v l IH]; [now left|]. intros [V%P I]%incl_cons_inv. apply in_flat_map. exists (p v).
  split; [apply in_range; lia | apply (in_map (cons (p v))); auto].
Qed.

Lemma colour_lists_sound G l : good G -> NoDup l -> forall cs, In cs (colour_lists G l) -> exists p, proper G p /\ cs = map p l.
Proof.
  intros D. induction 1 as [|v l O _ IH]; [intros ? [<-|[]]; eauto using proper_zero|].
  intros cs (c & C%colours_allowed & (? & <- & (p & P & ->)%IH)%in_map_iff)%in_flat_map. exists (recolour p v c). split; [now apply proper_recolour|].
  cbn [map]. rewrite recolour_same. f_equal. apply map_ext_in. intros. rewrite recolour_other; congruence.
Qed.

(** ** Clauses: the literal 2x says that x is true, and 2x + 1 that it is false. *)

Definition opposed (l : positive) := match l with x~0 => x~1 | x~1 => x~0 | 1 => 1 end%positive.

(** While the literals of [denied] are false, each of the numbered clauses forces one more, until one fails. *)
Fixpoint conflicts (clauses : numbering (list positive)) (denied : PositiveSet.t) (reasons : list positive) :=
  match reasons with
  | [] => false
  | r :: rest =>
      match option_map (filter (fun l : positive => negb (PositiveSet.mem l denied))) (item clauses r) with
      | Some [] => true
      | Some [l] => conflicts clauses (PositiveSet.add (opposed l) denied) rest
      | _ => false
      end
  end.

Fixpoint resolves clauses (lemmas : list (list positive * list positive)) :=
  match lemmas with
  | [] => false
  | (clause, reasons) :: rest => conflicts clauses (fold_right PositiveSet.add PositiveSet.empty clause) reasons &&&
      match clause with [] => true | _ => resolves (enter clauses clause) rest end
  end.

Section Clauses.
  Variable named : positive -> Prop.
  Definition true_literal l := match l with x~0 => named x | x~1 => ~ named x | 1 => False end%positive.
  Definition all_met clauses := forall k clause, item clauses k = Some clause -> exists l, In l clause /\ true_literal l.

  Lemma conflicts_sound clauses reasons : all_met clauses -> forall denied, conflicts clauses denied reasons = true ->
    exists l, PositiveSet.In l denied /\ true_literal l.
  Proof.
    intros M. induction reasons as [|r rest IH]; [easy|]. intros denied. cbn [conflicts]. destruct (item clauses r) as [clause|] eqn:E; [|easy].
    destruct (M _ _ E) as (l & L & T). destruct (PositiveSet.mem l denied) eqn:X; [now exists l|]. cbn [option_map].
    assert (I : In l (filter (fun l : positive => negb (PositiveSet.mem l denied)) clause)) by (apply filter_In; now rewrite X).
    destruct (filter _ _) as [|x []]; try easy. destruct I as [->|[]]. intros (y & [<-|]%PositiveSet.add_spec & ?)%IH; [now destruct l | eauto].
  Qed.

  Lemma resolves_sound lemmas : forall clauses, resolves clauses lemmas = true -> ~ all_met clauses.
  Proof.
    induction lemmas as [|[clause reasons] rest IH]; [easy|]. intros clauses [C R]%lazy_and M. apply (conflicts_sound _ _ M) in C as (l & L & T).
    assert (I : In l clause) by (clear - L; induction clause; [now apply PositiveSet.empty_1 in L | apply PositiveSet.add_spec in L; cbn; tauto]).
    destruct clause; [easy|]. apply (IH _ R). intros k c [->|]%item_enter; eauto.
  Qed.
End Clauses.

(** ** The two tests *)

Section Tests.
  Variables (order : list vertex) (hint : option vertex) (width : Z) (G : game).

  Definition sage_of v := Sage (Z.to_nat (position order v)) (hats G v) (guesses G v) (windows G hint v)
    (map (fun u => if sees G v u then Some (hats G u) else None) order).

  (** A row that is too long counts as empty. *)
  Definition rows_of (tables : list (list (list Z))) k :=
    let rows := indexed (map (fun row => if count row <=? his_guesses k then row else []) (nth (seat k) tables [])) in
    fun view => match item rows (Z.to_pos (view + 1)) with Some row => row | None => [] end.

  Definition tables_win tables := let offsets := range 0 (width - 1) in
    let players := map (fun v => let k := sage_of v in (k, rows_of tables k)) order in lists order G &&&
    all (fun colours => all (fun offset => any (fun player : sage * (Z -> list Z) => let (k, rows) := player in
      among (rows (view_at k colours offset)) (worn k colours)) players) offsets) (colour_lists G order).

  (** The sage k, one of n, names this colour at this view. *)
  Definition variable n k view colour := Z.to_pos (n * (his_hats k * view + colour) + Z.of_nat (seat k) + 1).

  (** In each situation somebody is right; and nobody names too many colours. *)
  Definition clauses_of := let sages := map sage_of order in let n := count order in let offsets := range 0 (width - 1) in
    flat_map (fun colours => map (fun offset => map (fun k => xO (variable n k (view_at k colours offset) (worn k colours))) sages) offsets)
      (colour_lists G order) ++
    flat_map (fun k => if his_hats k <=? his_guesses k then [] else
      let too_many := combinations (Z.to_nat (his_guesses k + 1)) (range 0 (his_hats k - 1)) in
      flat_map (fun view => map (map (fun c => xI (variable n k view c))) too_many)
        (range 0 (multiplied (fun base => match base with Some h => h | None => 1 end) (bases k) * his_windows k - 1))) sages.

  Definition lemmas_refute lemmas := lists order G &&& resolves (indexed clauses_of) lemmas.

  Hypothesis D : good G.

  Lemma worn_own v (p : placement) : In v order -> worn (sage_of v) (map p order) = p v.
  Proof.
    intros V. unfold worn. cbn [seat sage_of]. rewrite (nth_indep _ _ (p v)), map_nth, nth_position; try easy.
    rewrite map_length. destruct (position_bounds order v) as [? B]. specialize (B V). lia.
  Qed.

  Theorem tables_win_sound tables : tables_win tables = true -> winnable_told G hint width.
  Proof.
    intros [[_ I]%lists_true T]%lazy_and. exists (fun t v p => rows_of tables (sage_of v) (view (sage_of v) (map p order) t)). split.
    - intros t v [_ V]%D. split.
      + intros p. unfold rows_of. destruct (item _ _) eqn:E; [|easy]. apply item_indexed, in_map_iff in E as (row & <- & _).
        cbn [his_guesses sage_of]. now destruct (Z.leb_spec (count row) (guesses G v)).
      + intros p q A. unfold view. do 3 f_equal. cbn [bases sage_of]. setoid_rewrite <- I in A. clear - A. generalize 0.
        induction order as [|u l IH]; [easy|]. intros n. cbn [map sight]. destruct (sees G v u) eqn:?; [rewrite (A u)|]; auto with datatypes.
    - intros p offset P O. rewrite all_true in T. specialize (T _ (colour_lists_complete G p order P (fun v => proj1 (I v)))). rewrite all_true in T.
      specialize (T offset ltac:(apply in_range; lia)). apply any_true in T as (? & (v & <- & V)%in_map_iff & T%among_true).
      unfold view_at in T. rewrite worn_own in T by easy. exists v. split; [now apply I | exact T].
  Qed.

  Lemma sight_tells v p q l : proper G p -> proper G q -> incl l (vertices G) -> forall a b,
    let seen := sight (map (fun u => if sees G v u then Some (hats G u) else None) l) in
    (0 <= a -> 0 <= seen (map p l) a) /\ (seen (map p l) a = seen (map q l) b -> a = b /\ forall u, In u l -> sees G v u = true -> p u = q u).
  Proof.
    intros P Q. cbv zeta. induction l as [|u l IH]; [easy|]. intros [U I]%incl_cons_inv a b. specialize (P u U). specialize (Q u U). cbn [map sight].
    split; [intros; apply (IH I _ 0); destruct (sees G v u); nia|]. intros [E A]%(IH I).
    destruct (sees G v u) eqn:?; [apply Z.div_mod_unique in E as []; auto|]; (split; [easy|]); intros x [<-|]; auto; congruence.
  Qed.

  Theorem lemmas_refute_sound lemmas : lemmas_refute lemmas = true -> ~ winnable_told G hint width.
  Proof.
    intros [[N I]%lists_true R]%lazy_and (s & F & W). assert (J : incl order (vertices G)) by (intros v; apply I).
    set (case v p t := proper G p /\ 0 <= t < windows G hint v). set (row v p t := view (sage_of v) (map p order) t).
    set (named x := exists v p t, In v order /\ case v p t /\ x = variable (count order) (sage_of v) (row v p t) (p v) /\ In (p v) (s t v p)).
    apply (resolves_sound named _ _ R). intros key clause [C|C]%item_indexed%in_app_iff.
    - apply in_flat_map in C as (? & (p & P & ->)%(colour_lists_sound _ _ D N) & (offset & <- & O%in_range)%in_map_iff).
      destruct (W p offset P) as (v & V & X); [lia|]. pose proof (proj2 D v V). apply I in V. eexists. split; [apply in_map, in_map, V|].
      unfold view_at. rewrite worn_own by easy. exists v, p, ((p v - offset) mod windows G hint v). split; [easy|]. split; [|easy].
      split; [easy|]. apply Z.mod_pos_bound. unfold windows. destruct (_ == _); lia.
    - apply in_flat_map in C as (? & (v & <- & V)%in_map_iff & C). destruct (_ <=? _); [easy|]. cbn [his_hats his_guesses sage_of] in C.
      apply in_flat_map in C as (r & [? _]%in_range & (l & <- & (L & NL & IL)%(combinations_sound _ (NoDup_range _ _)))%in_map_iff).
      apply NNPP. intros X. assert (A : forall c, In c l -> exists p t, case v p t /\ row v p t = r /\ In c (s t v p)).
      { intros c C. assert (named (variable (count order) (sage_of v) r c)) as (u & p & t & U & [P T] & E & Y).
        { apply NNPP. intros Y. apply X. eexists. split; [apply in_map, C | exact Y]. }
        apply IL, in_range in C. pose proof (P u (J u U)). destruct (position_bounds order u) as [? BU], (position_bounds order v) as [? BV].
        specialize (BU U). specialize (BV V). assert (0 <= row u p t) by (pose proof (proj1 (sight_tells u p p order P P J 0 0)); unfold row, view; cbn; nia).
        unfold variable in E. cbn [seat his_hats sage_of] in E. rewrite !Z2Nat.id in E by easy.
        apply Z2Pos.inj, Z.add_cancel_r, Z.div_mod_unique in E as [E S]; auto; try (apply Z.add_nonneg_pos; [apply Z.add_nonneg_nonneg; [apply Z.mul_nonneg_nonneg|]|]; nia).
        assert (u = v) as -> by now rewrite <- (nth_position order u u), <- S, nth_position. apply Z.div_mod_unique in E as [-> ->]; [now exists p, t | lia..]. }
      pose proof (proj2 D v (J v V)). destruct l as [|c l]; [cbn in L; lia|]. destruct (A c (or_introl eq_refl)) as (p & t & [P T] & <- & _).
      apply (few_count _ _ _ (fair_few (F t) v p (J v V))) in NL; [lia|]. intros d (q & t' & [Q T'] & E & Y)%A.
      apply Z.div_mod_unique in E as [E ->]; auto. apply (sight_tells v q p order Q P J) in E as [_ E].
      rewrite <- (fair_alike (F t) v q p); auto. intros u ?%I. auto.
  Qed.
End Tests.
