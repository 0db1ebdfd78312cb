(** A search that shows that few cells of one colour never outnumber their rows and columns.

    In a least set of edges that outnumber their ends, any k ends meet more than k edges. So a walk can go on until it closes,
    and then leave from some vertex that it has visited and close again. The search tries all such walks. *)

From Hat Require Import Theory.Counting.
From Hat Require Export Theory.Sieving.

Notation cell := (Z * Z)%type (only parsing).

Section Walks.
  (** The cells at each vertex, with their other ends. No vertex is below the [least]. *)
  Variables (near : Z -> list (cell * Z)) (least : Z).

  (** There is [room] for so many more vertices. *)
  Fixpoint walks (closed : nat -> list cell -> list Z -> bool) (room : nat) (used : list cell) (visited from : list Z) : bool :=
    all (fun u => all (fun step : cell * Z => let (e, v) := step in
      (v <? least) |||
      if any (Z.eqb v) visited then among used e ||| closed room (e :: used) visited
      else match room with O => true | S room => walks closed room (e :: used) (v :: visited) [v] end) (near u)) from.

  Definition closes_once room := walks (fun room used visited => walks (fun _ _ _ => false) room used visited visited) room [] [least] [least].
End Walks.

Definition meets (S : list Z) (e : cell) := among S (row_end e) || among S (column_end e).

Section Least.
  Variables (near : Z -> list (cell * Z)) (least : Z) (cells : list cell) (ends : list Z).
  Hypotheses (N : NoDup cells) (C : covers row_end column_end ends cells) (lowest : forall v, In v ends -> least <= v).
  Hypothesis listed : forall e, In e cells -> In (e, column_end e) (near (row_end e)) /\ In (e, row_end e) (near (column_end e)).
  Hypothesis crowded : forall S, S <> [] -> NoDup S -> incl S ends -> count S < count (filter (meets S) cells).

  Definition on_walk room used visited :=
    NoDup visited /\ incl visited ends /\ covers row_end column_end visited used /\ (length ends <= length visited + room)%nat.

  Lemma walks_close closed spare : (forall room used visited, on_walk room used visited -> visited <> [] -> count used + spare <= count visited + 1 ->
    closed room used visited <> true) ->
    forall room used visited from, on_walk room used visited -> count used + spare <= count visited ->
    from <> [] -> NoDup from -> incl from visited -> count (filter (meets from) used) <= count from -> walks near least closed room used visited from <> true.
  Proof.
    intros CL room. induction room as [room IH] using lt_wf_ind. intros used visited from (NV & I & U & R) K F NF IF T W.
    assert (exists e, In e cells /\ meets from e = true /\ ~ In e used) as (e & E & M & O).
    { apply NNPP. intros X. pose proof (crowded from F NF (incl_tran IF I)).
      enough (length (filter (meets from) cells) <= length (filter (meets from) used))%nat by lia.
      apply NoDup_incl_length; [now apply NoDup_filter|]. intros e. rewrite !filter_In. intros []. split; [apply NNPP; eauto 6 | easy]. }
    assert (exists u v, In u from /\ In (e, v) (near u) /\ In v ends /\ (row_end e, column_end e) = (u, v) \/
      In u from /\ In (e, v) (near u) /\ In v ends /\ (row_end e, column_end e) = (v, u)) as (u & v & X).
    { destruct (listed e E), (C e E). apply orb_true_iff in M as [?%among_true|?%among_true]; eauto 8. }
    assert (In u from /\ In (e, v) (near u) /\ In v ends) as (A & B & V) by tauto.
    assert (U' : forall l, incl (v :: visited) l -> covers row_end column_end l (e :: used)).
    { intros l L f [<-|[]%U]; [destruct X as [(_ & _ & _ & [= -> ->])|(_ & _ & _ & [= -> ->])]|]; auto 6 with datatypes. }
    assert (Y : (if among visited v then closed room (e :: used) visited
      else match room with O => true | S room => walks near least closed room (e :: used) (v :: visited) [v] end) = true).
    { rewrite <- among_true, not_true_iff_false in O. apply lowest, Z.ltb_ge in V.
      destruct room; cbn [walks] in W; rewrite all_true in W; specialize (W u A); rewrite all_true in W; specialize (W _ B); cbn beta iota in W;
        now rewrite V, O in W. }
    destruct (among visited v) eqn:S; [apply among_true in S | rewrite <- not_true_iff_false, among_true in S].
    - revert Y. apply CL; [repeat (split; [easy|]); auto with datatypes | now intros -> | cbn [length]; lia].
    - assert (NV' : NoDup (v :: visited)) by now constructor. pose proof (NoDup_incl_length NV' (incl_cons V I)) as L. cbn [length] in L.
      destruct room as [|room]; [lia|]. revert Y. apply IH; try easy; cbn [length]; try lia.
      + split; [easy|]. split; [now apply incl_cons|]. split; [now apply U' | cbn [length]; lia].
      + now repeat constructor.
      + intros ? [<-|[]]. now left.
      + rewrite count_filter, total_cons, (total_ext _ (fun _ => 0)), total_constant; [lia|]. intros f [? ?]%U.
        destruct (meets [v] f) eqn:Q; [|easy]. now apply orb_true_iff in Q as [[->|[]]%among_true|[->|[]]%among_true].
  Qed.

  Lemma closes_twice room : In least ends -> (length ends <= S room)%nat -> closes_once near least room <> true.
  Proof.
    intros L R. apply walks_close with (spare := 1); try easy; [| repeat split; try easy; [now repeat constructor | now intros ? [<-|[]]] | now repeat constructor].
    intros r used visited W ? ?. apply walks_close with (spare := 0); try easy; [lia | apply W |]. pose proof (count_apart (meets visited) used). lia.
  Qed.
End Least.

Definition steps (cells : list cell) (u : Z) :=
  map (fun e => (e, column_end e)) (filter (fun e => row_end e =? u) cells) ++ map (fun e => (e, row_end e)) (filter (fun e => column_end e =? u) cells).

(** No set of edges outnumbers its ends, if these are at most [most]. *)
Definition is_sparse (cells : list cell) (most : Z) := let ends := lines cells in
  let near := remembered (steps cells) (fold_right Z.max 0 ends) in let room := Z.to_nat (Z.min most (count ends) - 1) in
  all (fun least => closes_once near least room) ends.

Lemma is_sparse_sound cells most : is_sparse cells most = true -> forall ends part, NoDup ends -> NoDup part -> incl ends (lines cells) ->
  incl part cells -> covers row_end column_end ends part -> count ends <= most -> count part <= count ends.
Proof.
  unfold is_sparse. rewrite all_true. intros T ends. induction ends as [ends IH] using (induction_ltof1 _ (@length Z)). unfold ltof in IH.
  intros part NE NP IE IP C M. apply Z.nlt_ge. intros X. assert (exists least, In least ends /\ forall v, In v ends -> least <= v) as (least & L & ?).
  { destruct ends as [|x l]; [destruct part as [|e]; [easy | now destruct (C e (or_introl eq_refl))]|]. clear.
    induction l as [|y l (z & ? & H)]; [exists x; cbn; intuition lia|]. exists (Z.min y z). cbn in *. split; [destruct (Z.min_spec y z) as [[_ ->]|[_ ->]]; tauto|].
    intros v. specialize (H v). intuition lia. }
  refine (closes_twice _ least part ends NP C _ _ _ _ L _ (T _ (IE _ L))); [easy | | | pose proof (NoDup_incl_length NE IE); lia].
  - intros e ?%IP. rewrite !remembered_same. split; apply in_or_app; [left | right]; apply in_map_iff; exists e; rewrite filter_In; intuition lia.
  - intros S ? NS IS. pose proof (count_apart (meets S) part). pose proof (count_apart (among S) ends).
    assert (length S <= length (filter (among S) ends))%nat by (apply NoDup_incl_length; [easy | intros v ?; rewrite filter_In, among_true; auto]).
    assert (0 < count S) by now destruct S.
    enough (count (filter (fun e => negb (meets S e)) part) <= count (filter (fun v => negb (among S v)) ends)) by lia.
    apply IH; eauto using NoDup_filter, incl_tran, incl_filter; try lia. intros e [[]%C ?]%filter_In. rewrite !filter_In. unfold meets in *. intuition lia.
Qed.

Definition is_colouring (table : list (list Z)) (p q k m : Z) :=
  let coloured := map (fun e => (e, table_entry table (fst e) (snd e))) (list_prod (range 0 (p - 1)) (range 0 (q - 1))) in
  (1 <=? p) &&& (1 <=? q) &&& all (fun x => (0 <=? snd x) && (snd x <? k)) coloured &&&
  all (fun c => is_sparse (map fst (filter (fun x => snd x =? c) coloured)) (m - 1)) (nodup Z.eq_dec (map snd coloured)).

Theorem is_colouring_sound table p q k m : is_colouring table p q k m = true -> colouring p q k m.
Proof.
  unfold is_colouring. set (coloured := map _ _). rewrite !lazy_and, !all_true. intros [[[? ?] B] S]. do 2 (split; [lia|]).
  assert (I : forall i j, 0 <= i < p -> 0 <= j < q -> In (i, j, table_entry table i j) coloured).
  { intros. apply in_map_iff. exists (i, j). rewrite in_prod_iff, !in_range. split; [easy | lia]. }
  exists (fun e => table_entry table (fst e) (snd e)). cbn [fst snd]. split; [intros i j X Y; specialize (B _ (I i j X Y)); cbn [snd] in B; lia|].
  intros cells c N M A. assert (J : forall e, In e cells -> In (e, c) coloured) by (intros [i j] (? & ? & <-)%A; auto).
  assert (P : incl cells (map fst (filter (fun x => snd x =? c) coloured))).
  { intros e ?%J. apply (in_map fst _ (e, c)), filter_In. split; [easy | apply Z.eqb_refl]. }
  rewrite <- count_lines. apply Nat.nlt_ge. intros X. enough (count cells <= count (lines cells)) by lia.
  eapply is_sparse_sound; [apply (S c) | apply NoDup_lines | easy | | exact P | | lia].
  - destruct cells as [|e]; [easy|]. apply nodup_In, (in_map snd _ (e, c)), J. now left.
  - intros v (e & ? & ?)%in_lines. apply in_lines. eauto.
  - intros e ?. split; apply in_lines; eauto.
Qed.
