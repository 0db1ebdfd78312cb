(** A sage and his neighbours become one sage, whose hats are the colourings of the neighbours. *)

From Coq Require Import Permutation.
From Hat Require Import Theory.Counting.
From Hat Require Export Theory.Finite.

(** The lists of n of these, each in one order only. *)
Fixpoint bags {A} (l : list A) : nat -> list (list A) :=
  fix of_size n := match n, l with
  | O, _ => [[]]
  | _, [] => []
  | S k, x :: rest => map (cons x) (of_size k) ++ bags rest n
  end.

Lemma bags_complete {A} (l : list A) : forall n rows, length rows = n -> incl rows l -> exists bag, In bag (bags l n) /\ Permutation rows bag.
Proof.
  induction l as [|x l IH]; [intros n rows <- ->%incl_l_nil; exists []; now split; [left|]|].
  induction n as [|n IHn]; intros rows L I; [destruct rows; [exists []; now split; [left|] | easy]|].
  change (bags (x :: l) (S n)) with (map (cons x) (bags (x :: l) n) ++ bags l (S n)). setoid_rewrite in_app_iff.
  destruct (classic (In x rows)) as [(a & b & ->)%in_split | N].
  - destruct (IHn (a ++ b)) as (bag & B & P); [rewrite app_length in *; cbn in L; lia | intros y ?%in_app_iff; apply I, in_app_iff; cbn; tauto |].
    exists (x :: bag). split; [left; now apply in_map | now rewrite <- Permutation_middle, P].
  - destruct (IH (S n) rows L) as (bag & ? & ?); [intros y Y; destruct (I y Y) as [<-|]; easy | eauto].
Qed.

Lemma filter_permuted {A} (P : A -> bool) l m : Permutation l m -> length (filter P l) = length (filter P m).
Proof. induction 1; cbn; repeat destruct (P _); cbn; congruence. Qed.

Lemma filter_mapped {A B} (f : A -> B) P l : length (filter P (map f l)) = length (filter (fun x => P (f x)) l).
Proof. induction l; cbn; [|destruct (P _); cbn]; congruence. Qed.

Fixpoint all_wrong (cell named : list Z) := match cell, named with x :: cell, y :: named => negb (x =? y) &&& all_wrong cell named | _, _ => true end.

Section Contraction.
  Variables (r : vertex) (G H : game).
  Let near := adjacent G r.
  Let around := filter near (vertices G).
  Let merged u := if near u then r else u.

  (** The neighbours name one of the [rows] at each hat of r. He can name the hats at which all are wrong. *)
  Definition saved (g : Z) (rows : list (list Z)) (cell : list Z) := count (filter (all_wrong cell) rows) <=? g.

  Definition contracts := let cells := colour_lists G around in let own := map (fun c => nth (Z.to_nat c) cells []) (colours H r) in
    let g := guesses G r in let most := guesses H r in let V := vertices G in let W := vertices H in
    among V r &&& (hats H r <=? count cells) &&&
    all (fun v => among V v &&& negb (near v) &&& ((v == r) ||| ((hats H v =? hats G v) &&& (guesses H v =? guesses G v)))) W &&&
    all (fun v => among W (merged v) &&& (negb (near v) ||| (guesses G v <=? 1)) &&&
      all (fun u => negb (sees G v u) ||| (v == r) ||| (u == r) ||| sees H (merged v) (merged u)) V) V &&&
    all (fun rows => count (filter (saved g rows) own) <=? most) (bags cells (Z.to_nat (hats G r))).

  Hypotheses (D : good G) (E : good H).

  Let cell (c : Z) := nth (Z.to_nat c) (colour_lists G around) [].
  Let placed (p : placement) (colours : list Z) (z : Z) : placement :=
    fun u => if u == r then z else if near u then nth (Z.to_nat (position around u)) colours 0 else p u.
  Let pick u (l : list Z) := hd 0 (filter (among (colours G u)) l).

  Theorem contracts_sound : contracts = true -> winnable G -> winnable H.
  Proof.
    unfold contracts. cbv zeta. rewrite !lazy_and, !all_true. intros [[[[R%among_true C] T] A] M] (s & F & W).
    assert (NR : near r = false) by (unfold near, adjacent; now rewrite (proj2 (proj1 D))).
    assert (T' : forall v, v ∈ H -> v ∈ G /\ near v = false /\ (v <> r -> hats H v = hats G v /\ guesses H v = guesses G v)).
    { intros v [[?%among_true ?%negb_true_iff]%lazy_and L]%T%lazy_and. do 2 (split; [easy|]). intros N%equal_false. rewrite N in L. apply lazy_and in L. lia. }
    assert (A' : forall v, v ∈ G -> merged v ∈ H /\ (near v = true -> guesses G v <= 1) /\
      forall u, u ∈ G -> sees G v u = true -> v <> r -> u <> r -> sees H (merged v) (merged u) = true).
    { intros v [[?%among_true L]%lazy_and S]%A%lazy_and. split; [easy|]. split; [intros N; rewrite N in L; cbn in L; lia|].
      rewrite all_true in S. intros u U%S X Y%equal_false Z%equal_false. now rewrite X, Y, Z in U. }
    clear T A. assert (RH : r ∈ H) by (generalize (proj1 (A' r R)); unfold merged; now rewrite NR).
    assert (far : forall u, near u = false -> sees G u r = false /\ sees G r u = false) by (unfold near, adjacent; lia).
    assert (not_r : forall u, near u = true -> u <> r) by congruence.
    (* A neighbour goes by the hat of r, and by hats that the new sage sees. *)
    assert (local : forall u p q l m z, In u around -> alike H r p q -> s u (placed p l z) = s u (placed q m z)).
    { intros u p q l m z [U N]%filter_In L. apply (F u U). intros v V S. unfold placed. destruct (equal_spec v r) as [|X]; [easy|].
      pose proof (proj2 (proj2 (A' u U)) v V S (not_r u N) X) as Y. pose proof (proj1 (A' v V)) as I. unfold merged in Y, I. rewrite N in Y.
      destruct (near v); [now rewrite (proj2 (proj1 E)) in Y | now apply L]. }
    set (named p z := map (fun u => pick u (s u (placed p [] z))) around). set (rows p := map (named p) (colours G r)).
    exists (fun v p => if v == r then filter (fun c => saved (guesses G r) (rows p) (cell c)) (colours H r) else s v (placed p (cell (p r)) 0)). split.
    - intros v V. destruct (equal_spec v r) as [->|X]; split.
      + intros p. destruct (bags_complete (colour_lists G around) (Z.to_nat (hats G r)) (rows p)) as (bag & B%M & P).
        * unfold rows, colours. rewrite map_length, range_length. lia.
        * intros ? (z & <- & _)%in_map_iff. apply colour_lists_complete; [|apply incl_filter]. intros u U%(proj2 D). unfold pick.
          destruct (filter (among _) _) as [|c l] eqn:K; [cbn [hd]; lia|]. apply colours_allowed, among_true. apply (filter_In _ c (s u (placed p [] z))). rewrite K. now left.
        * rewrite filter_mapped in B. apply Z.leb_le in B. erewrite filter_ext; [exact B|]. intros c. unfold saved. now rewrite (filter_permuted _ _ _ P).
      + intros p q L. replace (rows q) with (rows p); [easy|]. apply map_ext. intros z. apply map_ext_in. intros u U. f_equal. now apply local.
      + intros p. destruct (T' v V) as (I & _ & L). rewrite (proj2 (L X)). now apply F.
      + intros p q L. destruct (T' v V) as (I & N & _). apply (F v I). intros u U S. unfold placed. destruct (equal_spec u r) as [|Y]; [easy|].
        pose proof (L _ (proj1 (A' u U))) as K. pose proof (proj2 (proj2 (A' v I)) u U S X Y) as Z. unfold merged in K, Z. rewrite N in Z.
        destruct (near u); now rewrite K.
    - intros p P. destruct (saved (guesses G r) (rows p) (cell (p r))) eqn:S.
      { exists r. split; [easy|]. rewrite equal_refl. apply filter_In. split; [apply in_range; specialize (P r RH); lia | easy]. }
      destruct (colour_lists_sound G around D (NoDup_filter _ (proj1 (proj1 D))) (cell (p r))) as (q & Q & K); [apply nth_In; specialize (P r RH); lia|].
      set (at_hat := placed p (cell (p r))).
      assert (worn : forall u z, In u around -> at_hat z u = q u).
      { intros u z U. pose proof U as [_ N]%filter_In. unfold at_hat, placed. rewrite N, K. apply not_r, equal_false in N as ->. exact (worn_own around None G u q U). }
      (* He misses one of the hats at which the neighbours are wrong. *)
      assert (exists z, In z (filter (fun z => all_wrong (cell (p r)) (named p z)) (colours G r)) /\ ~ In z (s r (at_hat 0))) as (z & [Z%colours_allowed X]%filter_In & Y).
      { apply NNPP. intros N. unfold saved, rows in S. rewrite filter_mapped in S. apply Z.leb_gt, Z.nle_gt in S. apply S. rewrite <- (proj1 (F r R) (at_hat 0)).
        apply inj_le, NoDup_incl_length; [apply NoDup_filter, NoDup_range|]. intros z ?. apply NNPP. eauto. }
      assert (blind : forall v, v ∈ G -> sees G v r = false -> s v (at_hat z) = s v (at_hat 0)).
      { intros v V N. apply (F v V). intros u _ ?. unfold at_hat, placed. destruct (equal_spec u r); congruence. }
      destruct (W (at_hat z)) as (v & V & O).
      { intros u U. destruct (near u) eqn:N; [rewrite worn by (now apply filter_In); now apply Q|]. unfold at_hat, placed. rewrite N.
        destruct (equal_spec u r) as [->|?]; [easy|]. pose proof (proj1 (A' u U)) as I. unfold merged in I. rewrite N in I.
        destruct (T' u I) as (_ & _ & [<- _]); auto. }
      destruct (near v) eqn:N.
      + exfalso. assert (I : In v around) by now apply filter_In. rewrite worn in O by easy. unfold at_hat in O. rewrite (local v p p _ [] z I) in O by easy.
        assert (B : pick v (s v (placed p [] z)) = q v).
        { pose proof (proj1 (F v V) (placed p [] z)). pose proof (proj1 (proj2 (A' v V)) N). destruct (s v _) as [|c []]; cbn [length] in *; [easy | | lia].
          destruct O as [->|[]]. unfold pick. cbn [filter]. rewrite (proj2 (among_true _ _)); [easy|]. apply in_range. specialize (Q v V). lia. }
        rewrite K in X. unfold named in X. set (l := around) in X at 1 2. change (In v l) in I. clearbody l. clear - X I B.
        induction l as [|u l IH]; [easy|]. cbn [map all_wrong] in X. apply lazy_and in X as [? ?]. destruct I as [->|]; [lia | auto].
      + rewrite blind in O by (easy || now apply far). unfold at_hat at 1, placed at 1 in O. rewrite N in O. exists v. destruct (equal_spec v r) as [->|]; [easy|].
        split; [generalize (proj1 (A' v V)); unfold merged; now rewrite N | exact O].
  Qed.
End Contraction.
