(** Half-edges, cuts, leaves and gluing (Latyshev and Kokhas, 2.4 to 2.6 and 3.2). *)

From Hat Require Import Theory.Counting.

(** Each sage stops seeing some others, and his guesses are multiplied by their hats. *)
Theorem fewer_arcs (G H : game) (gone : vertex -> list vertex) : good G -> good H ->
  (forall v, v ∈ G -> v ∈ H /\ hats H v <= hats G v /\ incl (gone v) (vertices G) /\ guesses G v * multiplied (hats G) (gone v) <= guesses H v) ->
  (forall v u, v ∈ G -> u ∈ G -> sees G v u = true -> In u (gone v) \/ sees H v u = true) ->
  winnable G -> winnable H.
Proof.
  intros D D' L A (s & F & R).
  assert (P : forall p, proper H p -> proper G p) by (intros p P v (V%P & ? & _)%L; lia).
  apply (winnable_by H (fun v p => v ∈ G /\ In (p v) (s v p))); [easy | |].
  { intros p (v & V & ?)%P%R. exists v. now split; [apply L|]. }
  intros v V' p _. destruct (classic (v ∈ G)) as [V|]; [|exists []; split; [now apply D' | now intros ? (? & _ & _ & [] & _)]].
  assert (E : forall l, incl l (vertices G) -> forall p, few (guesses G v * multiplied (hats G) l)
    (fun c => exists q, proper G q /\ In c (s v q) /\ forall u, u ∈ G -> sees G v u = true -> In u l \/ p u = q u)).
  { clear p. induction l as [|x l IH]; intros I p; unfold multiplied; cbn [map fold_right].
    - eapply few_fewer; [apply (fair_few F v p V) | lia |]. intros c (q & _ & ? & S).
      rewrite (fair_alike F v p q); try easy. intros u U [|]%S; easy.
    - apply incl_cons_inv in I as [X I]. specialize (IH I). apply D in X. eapply few_fewer.
      + eapply few_product; [apply (few_range 0 (hats G x)); lia | | intros c _; apply (IH (recolour p x c))].
        destruct (IH p) as (? & ? & _). lia.
      + unfold multiplied. lia.
      + intros c (q & Q & ? & S). destruct (classic (x ∈ G)) as [X'|].
        * exists (q x). split; [now apply Q|]. exists q. do 2 (split; [easy|]). intros u U T. unfold recolour.
          destruct (equal_spec u x) as [->|]; [auto|]. destruct (S u U T) as [[|]|]; auto; congruence.
        * exists 0. split; [lia|]. exists q. do 2 (split; [easy|]). intros u U T. rewrite recolour_other by congruence.
          destruct (S u U T) as [[|]|]; auto; congruence. }
  destruct (L v V) as (_ & _ & I & N). eapply few_fewer; [apply (E _ I p) | easy |].
  intros c (q & ?%P & S & [_ ?] & <-). exists q. do 2 (split; [easy|]). intros u U [|T]%A; auto. right. apply S; [now apply L | easy].
Qed.

Definition fits_losing (G : game) A := exists f L, losing L /\ harder f (part G A) L.

Lemma beaten_part G s A start : fair G s -> proper G start -> fits_losing G A ->
  exists p, proper G p /\ (forall v, A v = false -> p v = start v) /\ forall v, v ∈ G -> A v = true -> wrong s p v.
Proof.
  intros F S (f & L & W & E & H). destruct (beaten_within G s A f L (colours G) start) as (p & ? & ? & P); try easy.
  - intros v V X. destruct (colours_allowed G v) as (? & ? & ?), (H v) as [Y Z]; [now apply in_induced|]. cbn in Y, Z. repeat (split; [easy || lia|]). easy.
  - exists p. do 2 (split; [easy|]). intros. now apply P.
Qed.

(** Nobody sees a higher level, and each level loses. *)
Theorem levels_lose (G : game) (rank : vertex -> Z) : good G ->
  (forall u v, u ∈ G -> v ∈ G -> sees G u v = true -> rank v <= rank u) ->
  (forall v, v ∈ G -> fits_losing G (fun u => rank u =? rank v)) -> ~ winnable G.
Proof.
  intros D A L. apply unwinnable_by. intros s F.
  assert (exists m, 0 <= m /\ forall v, v ∈ G -> - m <= rank v < m) as (m & ? & M).
  { clear. induction (vertices G) as [|x l (m & ? & M)]; [now exists 0|]. exists (m + Z.abs (rank x) + 1).
    split; [lia|]. intros v [<-|?%M]; lia. }
  enough (E : forall n, 0 <= n -> exists p, proper G p /\ forall v, v ∈ G -> rank v < n - m -> wrong s p v).
  { destruct (E (2 * m)) as (p & ? & W); [lia|]. exists p. split; [easy|]. intros v V. apply W; [easy|]. apply M in V. lia. }
  apply natlike_ind; [exists (everywhere 0); split; [now apply proper_zero | intros v ?%M; lia]|].
  intros n _ (p & P & W). destruct (classic (exists v, v ∈ G /\ rank v = n - m)) as [(x & X & E)|N].
  - destruct (beaten_part G s _ p F P (L x X)) as (q & Q & S & W'). exists q. split; [easy|]. intros v V ?.
    destruct (Z.eq_dec (rank v) (rank x)); [apply W'; (easy || lia)|]. unfold wrong.
    rewrite S, (fair_alike F v q p); [apply W | | intros u U ?%A; try apply S | ]; (easy || lia).
  - exists p. split; [easy|]. intros v V ?. apply W; [easy|]. assert (rank v <> n - m) by eauto. lia.
Qed.

(** Give the leaf a the colour that he names least often, and b a colour at which he does not name it. *)
Theorem leaf_loses (G L : game) a b : good G -> a ∈ G -> b ∈ G -> a <> b ->
  (forall v, v ∈ G -> sees G a v = true -> v = b) ->
  hats L b <= hats G b - guesses G a * hats G b / hats G a ->
  embedding (fun v => v) (induced G (fun v => negb (v == a))) L ->
  (forall v, v ∈ G -> v <> a -> guesses G v <= guesses L v /\ (v <> b -> hats L v <= hats G v)) ->
  losing L -> ~ winnable G.
Proof.
  intros D A B N S H E K W. apply unwinnable_by. intros s F. pose proof (proj2 D a A). pose proof (proj2 D b B).
  set (named x y := among (s a (everywhere y)) x).
  destruct (some_at_most (fun x => count (filter (named x) (colours G b))) (colours G a) (guesses G a * hats G b / hats G a)) as (x & X%colours_allowed & C).
  { assert (T : total (fun x => count (filter (named x) (colours G b))) (colours G a) <= guesses G a * count (colours G b)).
    { erewrite total_ext by (intros; apply count_filter). rewrite total_swap, Z.mul_comm, <- total_constant. apply total_le. intros y _.
      rewrite <- count_filter. apply (few_count _ _ _ (fair_few F a (everywhere y) A)); [apply NoDup_filter, NoDup_range|].
      intros c [_ ?]%filter_In. now apply among_true. }
    unfold colours in *. rewrite !range_length, !Z2Nat.id in * by lia. replace (hats G b - 1 + 1 - 0) with (hats G b) in T by lia.
    pose proof (Z.mul_succ_div_gt (guesses G a * hats G b) (hats G a)). lia. }
  destruct (beaten_within G s (fun v => negb (v == a)) (fun v => v) L (fun v => if v == b then filter (fun y => negb (named x y)) (colours G b) else colours G v)
    (recolour (everywhere 0) a x) F) as (p & P & Q & R); [auto using proper_recolour, proper_zero | easy | easy | |].
  - intros v V [? I]%negb_true_iff%equal_false%(K v V). destruct (colours_allowed G v) as (? & Y & ?).
    destruct (equal_spec v b) as [->|?%I]; [|repeat (split; [easy || lia|]); easy].
    split; [now apply NoDup_filter|]. split; [intros c []%filter_In; auto|].
    pose proof (count_apart (named x) (colours G b)). lia.
  - exists p. split; [easy|]. intros v V. destruct (equal_spec v a) as [->|]; [|now apply R, negb_true_iff, equal_false].
    destruct (R b B) as [I _]; [apply negb_true_iff, equal_false; congruence|]. rewrite equal_refl in I. apply filter_In in I as [_ I].
    unfold wrong. rewrite Q, recolour_same, (fair_alike F a p (everywhere (p b))), <- among_true by (try intros u U ->%S; now rewrite ?equal_refl).
    unfold named in I. lia.
Qed.

(** Two parts share the vertex c. The first loses, and so does the second with one hat more than guesses at c. *)
Theorem glued_loses (G L : game) A B c f : good G -> union G A B [c] -> fits_losing G A ->
  losing L -> embedding f (induced G B) L -> hats L (f c) <= guesses G c + 1 ->
  (forall v, v ∈ G -> B v = true -> guesses G v <= guesses L (f v) /\ (v <> c -> hats L (f v) <= hats G v)) -> ~ winnable G.
Proof.
  intros D (U & O & S) (g & K & [DK WK] & HK) W E H M (s & F & R).
  destruct (proj1 (U c)) as [C [CA CB]%andb_true_iff]; [now left|].
  assert (X : forall v, v ∈ G -> A v = true -> B v = true -> v = c) by (intros v ? ? ?; destruct (proj2 (U v)) as [|[]]; [split; [easy | lia] | easy]).
  set (merge (q y : placement) v := if A v then q v else y v).
  assert (I : forall v, v ∈ part G A <-> v ∈ G /\ A v = true) by apply in_induced.
  apply WK, (harder_winnable HK DK), (winnable_by _ (fun v q => if v == c
    then forall y, proper G y -> y c = q c -> (forall u, u ∈ G -> A u = false -> wrong s y u) -> In (q c) (s c (merge q y))
    else In (q v) (s v q))); [now apply good_part | |].
  - intros q Q. apply NNPP. intros N. apply N. exists c. split; [now apply I|]. rewrite equal_refl. intros y Y YC Z.
    destruct (R (merge q y)) as (v & V & T); [intros v V; unfold merge; destruct (A v) eqn:?; [now apply Q, I | auto]|].
    unfold merge at 1 in T. destruct (equal_spec v c) as [->|VC]; [now rewrite CA in T|]. exfalso. destruct (A v) eqn:AV.
    + apply N. exists v. split; [now apply I|]. rewrite (proj2 (equal_false v c) VC), (fair_alike F v q (merge q y)); try easy.
      intros u ? ?%S; try easy. unfold merge. destruct (A u) eqn:?; [easy|]. destruct VC. apply X; (easy || lia).
    + apply (Z v V AV). rewrite (fair_alike F v y (merge q y)); try easy.
      intros u ? ?%S; try easy. unfold merge. destruct (A u) eqn:?; [|easy]. rewrite (X u); (easy || lia).
  - intros v [V AV]%I q Q. destruct (equal_spec v c) as [->|VC].
    2: { eapply few_fewer; [apply (fair_few F v q V) | easy |]. intros x (r & _ & Y & ? & <-). rewrite (fair_alike F v q r); try easy.
      intros u ? T. apply Y; [apply I; split|]; try easy. apply S in T; try easy. destruct (A u); [easy|]. destruct VC. apply X; (easy || lia). }
    apply few_unless; [now apply D|]. intros l N Y Z.
    destruct (beaten_within G s B f L (fun v => if v == c then l else colours G v) (merge q (everywhere 0)) F) as (y & P & PQ & PW); try easy.
    + intros v ?. unfold merge. destruct (A v) eqn:?; [now apply Q, I | now apply proper_zero].
    + intros v V' [? T]%(M v V'). destruct (colours_allowed G v) as (? & ? & ?).
      destruct (equal_spec v c) as [->|?%T]; [|repeat (split; [easy || lia|]); easy]. cbn in Y.
      split; [easy|]. split; [|lia]. intros x (r & PR & _ & _ & <-)%Z. now apply PR, I.
    + destruct (PW c C CB) as [T WC]. rewrite equal_refl in T. apply Z in T as (r & _ & QR & T & RC). apply WC.
      rewrite <- RC, (fair_alike F c y (merge r y)); try easy.
      * apply T; try easy. intros u ? ?. apply PW; [easy|]. specialize (O u). intuition lia.
      * intros u ? SU. unfold merge. destruct (A u) eqn:AU; [|easy]. rewrite <- QR by (try apply I; easy). rewrite PQ; [unfold merge; now rewrite AU|].
        apply not_true_is_false. intros ->%X; try easy. destruct D as [[_ LP] _]. now rewrite LP in SU.
Qed.
