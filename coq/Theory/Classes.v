(** Bounds on the hat guessing number. *)

From Hat Require Import Theory.Counting.
From Hat Require Export Theory.Losing.

Definition uniform (G : graph) h s := labelled G (everywhere h) (everywhere s).
Definition subclass (K K' : class) := forall G, embeds G K -> embeds G K'.

Lemma good_uniform G h s : simple G -> 1 <= h -> 0 <= s -> good (uniform G h s).
Proof. now split. Qed.

Lemma embeds_within f G H K : simple G -> embedding f G H -> embeds H K -> embeds G K.
Proof. intros S E (_ & M & g & ? & ?). split; [easy|]. eauto using embedding_then. Qed.

Lemma member_embeds G (K : class) : simple G -> K G -> embeds G K.
Proof. split; eauto using embedding_id. Qed.

Lemma subclass_only f G H : embedding f G H -> subclass (only G) (only H).
Proof. intros E X (S & M & g & -> & ?). split; [easy|]. exists H. eexists. split; [easy | eauto using embedding_then]. Qed.

Lemma winning_labels G h s : winning (uniform G h s) -> 1 <= h /\ 0 <= s.
Proof. intros (D & t & _ & R). destruct (R _ (proper_zero _ D)) as (v & V & _). now apply D in V. Qed.

Lemma wins_more s s' K K' h : subclass K K' -> s <= s' -> wins_with s K h -> wins_with s' K' h.
Proof.
  intros C S (G & E & W). destruct (winning_labels _ _ _ W). assert (D : good (uniform G h s')) by (apply good_uniform; [apply E | lia..]).
  exists G. split; [auto|]. split; [easy|]. apply (harder_winnable (f := fun v => v) (G := uniform G h s)); [|easy | apply W].
  split; [apply embedding_id | now cbn].
Qed.

Lemma HG_ge_weaker s s' K K' k k' : HG_ge s K k -> subclass K K' -> s <= s' -> k' <= k -> HG_ge s' K' k'.
Proof. intros [|(h & ? & ?)] ? ? ?; [left; lia | right]. exists h. split; [lia | eauto using wins_more]. Qed.

Lemma HG_le_weaker s s' K K' k k' : HG_le s K k -> subclass K' K -> s' <= s -> k <= k' -> HG_le s' K' k'.
Proof. intros [? H] ? ? ?. split; [lia|]. intros h ?. rewrite (H h); eauto using wins_more. Qed.

Lemma HG_le_by s (K : class) k : 0 <= s -> 0 <= k ->
  (forall G H f, simple G -> K H -> embedding f G H -> ~ winnable (uniform G (k + 1) s)) -> HG_le s K k.
Proof.
  intros ? ? L. split; [easy|]. intros h (G & (S & H' & f & M & E) & _ & W). apply Z.nlt_ge. intros ?. apply (L G H' f S M E).
  apply (harder_winnable (f := fun v => v) (G := uniform G h s)); [|apply good_uniform; (easy || lia) | easy].
  split; [apply embedding_id | cbn; unfold everywhere; lia].
Qed.

(** A block loses with k + 1 hats, and only s + 1 at its root. *)
Definition block_loses s k (H : graph) root := exists L, losing L /\ embedding (fun v => v) H L /\
  forall v, v ∈ H -> s <= guesses L v /\ hats L v <= if v == root then s + 1 else k + 1.

Theorem glued_class_loses (block : graph -> vertex -> Prop) s k : 0 <= s <= k -> (forall H root, block H root -> block_loses s k H root) ->
  forall H, glued block H -> forall G f, simple G -> embedding f G H -> ~ winnable (uniform G (k + 1) s).
Proof.
  intros N BL H0 M. induction M as [H v V | H A B c X g (U & O & S) _ IH (L & W & EL & HL)%BL EX | H X g E _ IH];
    intros G f SG EG; [..|eauto using embedding_then].
  all: assert (D : good (uniform G (k + 1) s)) by (apply good_uniform; (easy || lia)); pose proof EG as [[I J] K].
  - apply (shares_lose _ (fun _ => s) (k + 1)); [easy | lia | easy |]. rewrite total_constant. cbn [uniform board].
    enough (count (vertices G) <= 1) by nia. rewrite <- (map_length f). apply few_count with (eq v).
    + exists [v]. split; [easy | now left].
    + apply NoDup_map_on; [apply SG | easy].
    + rewrite V in I. now intros u (x & <- & [|[]]%I)%in_map_iff.
  - assert (P : forall C, embedding f (induced G (fun v => C (f v))) (induced H C)).
    { intros C. repeat split; setoid_rewrite in_induced; cbn [sees induced]; intuition. }
    assert (FA : forall C, (forall v, v ∈ G -> C v = true -> A (f v) = true) -> fits_losing (uniform G (k + 1) s) C).
    { intros C HC. exists (fun v => v), (part (uniform G (k + 1) s) (fun v => A (f v))). split; [split; [now apply good_part|]|].
      - eapply IH; [now apply simple_induced | apply P].
      - split; [|easy]. repeat split; try easy. cbn [part board]. setoid_rewrite in_induced. intuition. }
    pose proof (embedding_then _ _ _ _ _ (embedding_then _ _ _ _ _ (P B) EX) EL) as EB.
    assert (LB : forall v, v ∈ G -> B (f v) = true -> s <= guesses L (g (f v)) /\ hats L (g (f v)) <= if g (f v) == g c then s + 1 else k + 1).
    { intros v V ?. apply HL, EX, in_induced. auto. }
    destruct (classic (exists v, v ∈ G /\ f v = c)) as [(r & R & <-)|NC].
    + assert (BR : A (f r) && B (f r) = true) by (apply U; now left).
      apply (glued_loses _ L (fun v => A (f v)) (fun v => B (f v)) r (fun v => g (f v))); auto.
      * split; [|split; cbn [uniform board]; auto]. intros v. split; [now intros [<-|[]]|].
        intros [V ?]. left. apply J; try easy. destruct (proj2 (U (f v))) as [|[]]; auto.
      * destruct (LB r R) as [_ T]; [lia|]. now rewrite equal_refl in T.
      * intros v V [? T]%(LB v V). cbn. unfold everywhere. destruct (_ == _); lia.
    + assert (AB : forall v, v ∈ G -> B (f v) = negb (A (f v))).
      { intros v V. specialize (O _ (I v V)). destruct (A (f v) && B (f v)) eqn:T; [|lia]. destruct NC, (proj2 (U (f v))) as [|[]]; eauto. }
      apply (levels_lose _ (fun v => Z.b2z (A (f v)))); [easy | |].
      * intros u v U' V T%K; try easy. apply S in T; auto. rewrite !AB in T by easy. lia.
      * intros x _. destruct (A (f x)); [apply FA; lia|]. exists (fun v => g (f v)), L. split; [easy|]. split.
        -- apply (embedding_then (fun v => v)) with (2 := EB). repeat split; try easy. cbn [part board]. setoid_rewrite in_induced.
           intros v [V ?]. rewrite AB by easy. split; [easy | lia].
        -- intros v [V ?]%in_induced. destruct (LB v V) as [? T]; [rewrite AB by easy; lia|]. cbn. unfold everywhere. destruct (_ == _); lia.
Qed.
