(** Two ways to reason about strategies: to win, say who is to be right; to lose, find a placement that beats one. *)

From Coq Require Export ClassicalEpsilon ZifyBool.
From Hat Require Export Basics.

Notation count l := (Z.of_nat (length l)).

(** ** At most n things *)

Definition few {A} (n : Z) (P : A -> Prop) := exists l, count l <= n /\ forall x, P x -> In x l.

Lemma few_among {A} n (P : A -> Prop) l : count l <= n -> (forall x, P x -> In x l) -> few n P.
Proof. now exists l. Qed.

Lemma few_image {A B} (f : A -> B) n m P (Q : B -> Prop) : few n P -> n <= m -> (forall y, Q y -> exists x, P x /\ y = f x) -> few m Q.
Proof. intros (l & ? & ?) ? I. exists (map f l). rewrite map_length. split; [lia|]. intros y (x & ? & ->)%I. auto using in_map. Qed.

Lemma few_fewer {A} n m (P Q : A -> Prop) : few n P -> n <= m -> (forall x, Q x -> P x) -> few m Q.
Proof. intros. eapply (few_image id); eauto. Qed.

Lemma few_range low n : 0 <= n -> few n (fun x => low <= x < low + n).
Proof. exists (range low (low + n - 1)). rewrite range_length. setoid_rewrite in_range. split; intros; lia. Qed.

Lemma few_union {A} n m (P Q : A -> Prop) : few n P -> few m Q -> few (n + m) (fun x => P x \/ Q x).
Proof. intros (l & ? & ?) (k & ? & ?). exists (l ++ k). rewrite app_length. split; [lia | intros x []; auto with datatypes]. Qed.

Lemma few_product {A B} n m (P : A -> Prop) (Q : A -> B -> Prop) :
  few n P -> 0 <= m -> (forall x, P x -> few m (Q x)) -> few (n * m) (fun y => exists x, P x /\ Q x y).
Proof.
  intros (l & L & I) M F. apply few_fewer with (count l * m) (fun y => exists x, In x l /\ P x /\ Q x y); [|nia|firstorder].
  clear L I. induction l as [|x l IH]; [exists []; split; [easy | now intros y (? & [] & _)]|].
  destruct IH as (k & ? & K). destruct (classic (P x)) as [(j & ? & J)%F|]; [exists (j ++ k) | exists k]; (split; [rewrite ?app_length; cbn [length]; lia|]);
    intros y (z & [<-|] & ? & ?); rewrite ?in_app_iff; eauto 6; easy.
Qed.

Lemma few_injective {B} (f : Z -> B) n (P : Z -> Prop) Q :
  few n Q -> (forall x, P x -> Q (f x)) -> (forall x y, P x -> P y -> f x = f y -> x = y) -> few n P.
Proof.
  intros F I E. eapply (few_image (fun y => epsilon (inhabits 0) (fun x => P x /\ f x = y))); [eassumption | easy |].
  intros x X. exists (f x). split; [auto|]. destruct (epsilon_spec (inhabits 0) (fun y => P y /\ f y = f x)); eauto.
Qed.

Lemma few_count {A} n (P : A -> Prop) l : few n P -> NoDup l -> (forall x, In x l -> P x) -> count l <= n.
Proof. intros (k & ? & ?) N ?. enough (length l <= length k)%nat by lia. apply NoDup_incl_length; [easy | intros ?; auto]. Qed.

Lemma few_unless {A} n (P : A -> Prop) : 0 <= n -> (forall l, NoDup l -> count l = n + 1 -> ~ forall x, In x l -> P x) -> few n P.
Proof.
  intros N H. apply NNPP. intros F.
  assert (L : forall k, Z.of_nat k <= n + 1 -> exists l, NoDup l /\ length l = k /\ forall x, In x l -> P x).
  { induction k as [|k IH]; intros K; [exists []; repeat split; [constructor | easy]|]. destruct IH as (l & ? & <- & ?); [lia|].
    destruct (not_all_ex_not _ (fun x => P x -> In x l)) as (x & [? ?]%imply_to_and); [intros ?; apply F; exists l; split; [lia | easy]|].
    exists (x :: l). repeat split; [now constructor | intros y [<-|]; auto]. }
  destruct (L (Z.to_nat (n + 1))) as (l & ? & ? & ?); [lia|]. apply (H l); (easy || lia).
Qed.

(** ** Winning *)

Definition alike (G : graph) v (p q : placement) := forall u, u ∈ G -> sees G v u = true -> p u = q u.
Definition recolour (p : placement) v c : placement := fun u => if u == v then c else p u.

Lemma recolour_same p v c : recolour p v c v = c.
Proof. unfold recolour. now rewrite equal_refl. Qed.
Lemma recolour_other p v c u : u <> v -> recolour p v c u = p u.
Proof. unfold recolour. now intros ->%equal_false. Qed.

Lemma proper_recolour G p v c : proper G p -> 0 <= c < hats G v -> proper G (recolour p v c).
Proof. intros P C u U. unfold recolour. destruct (equal_spec u v) as [->|]; auto. Qed.

Lemma proper_zero G : good G -> proper G (everywhere 0).
Proof. intros [_ L] v V%L. unfold everywhere. lia. Qed.

Section Fair.
  Context {G s} (F : fair G s).

  Lemma fair_few v p : v ∈ G -> few (guesses G v) (fun c => In c (s v p)).
  Proof. exists (s v p). split; [now apply F | easy]. Qed.

  Lemma fair_alike v p q : v ∈ G -> alike G v p q -> s v p = s v q.
  Proof. intros V. now apply F. Qed.
End Fair.

(** Whatever v sees, he has few enough colours at which he is to be right. *)
Definition knows (G : game) v (right : placement -> Prop) := forall p, proper G p ->
  few (guesses G v) (fun c => exists q, proper G q /\ alike G v p q /\ right q /\ q v = c).

Definition guessing (G : game) v (right : placement -> Prop) (p : placement) : list Z :=
  let view u := if among (vertices G) u && sees G v u then p u else 0 in
  epsilon (inhabits []) (fun l => count l <= guesses G v /\ forall q, proper G q -> alike G v view q -> right q -> In (q v) l).

Lemma guessing_works G right : good G -> (forall v, v ∈ G -> knows G v (right v)) ->
  let s v := guessing G v (right v) in fair G s /\ forall v p, v ∈ G -> proper G p -> right v p -> In (p v) (s v p).
Proof.
  intros [_ L] K s. assert (S : forall v p, v ∈ G -> count (s v p) <= guesses G v /\ (proper G p -> right v p -> In (p v) (s v p))).
  { intros v p V. unfold s, guessing. set (view u := if _ : bool then p u else 0).
    match goal with |- context [epsilon ?i ?P] => destruct (epsilon_spec i P) as [? H] end.
    - destruct (classic (exists q, proper G q /\ alike G v view q)) as [(q & Q & A)|].
      + destruct (K v V q Q) as (l & ? & H). exists l. split; [easy|]. intros r ? B ?. apply H. exists r.
        repeat (split; [easy|]). split; [|easy]. intros u ? ?. now rewrite <- A, <- B.
      + exists []. split; [now apply L | firstorder].
    - split; [easy|]. intros. apply H; try easy. intros u U%among_true E. unfold view. now rewrite U, E. }
  split; [|intros; now apply S]. intros v V. split; [intros; now apply S|]. intros p q A. unfold s, guessing.
  replace (fun u => if among _ u && _ then p u else 0) with (fun u => if among (vertices G) u && sees G v u then q u else 0); [easy|].
  extensionality u. destruct (_ && _) eqn:E; [|easy]. apply andb_true_iff in E as [?%among_true ?]. symmetry. auto.
Qed.

Theorem winnable_by G (right : vertex -> placement -> Prop) : good G ->
  (forall p, proper G p -> exists v, v ∈ G /\ right v p) -> (forall v, v ∈ G -> knows G v (right v)) -> winnable G.
Proof.
  intros D C K. destruct (guessing_works G right D K) as [F R]. eexists. split; [exact F|].
  intros p P. destruct (C p P) as (v & ? & ?). exists v. auto.
Qed.

(** ** Losing *)

Definition wrong (s : strategy) (p : placement) v := ~ In (p v) (s v p).

Lemma unwinnable_by G : (forall s, fair G s -> exists p, proper G p /\ forall v, v ∈ G -> wrong s p v) -> ~ winnable G.
Proof. intros H (s & (p & P & W)%H & R). destruct (R p P) as (v & V & ?). now apply (W v). Qed.

(** ** A game wins if a harder game inside it does *)

Definition harder f (G H : game) :=
  embedding f G H /\ forall v, v ∈ G -> hats H (f v) <= hats G v /\ guesses G v <= guesses H (f v).
Definition part (G : game) A := labelled (induced G A) (hats G) (guesses G).

Lemma embedding_id G : embedding (fun v => v) G G.
Proof. now repeat split. Qed.

Lemma embedding_then f g G H K : embedding f G H -> embedding g H K -> embedding (fun v => g (f v)) G K.
Proof. intros [[? ?] ?] [[? ?] ?]. repeat split; auto 6. Qed.

Lemma embedding_induced G A : embedding (fun v => v) (induced G A) G.
Proof. repeat split; try easy. now intros v []%in_induced. Qed.

Lemma simple_induced G A : simple G -> simple (induced G A).
Proof. intros [N L]. split; [now apply NoDup_filter|]. intros v []%in_induced. now apply L. Qed.

Lemma good_part G A : good G -> good (part G A).
Proof. intros [S L]. split; [now apply simple_induced|]. intros v []%in_induced. now apply L. Qed.

Definition carried (f : vertex -> vertex) (G : graph) (s : strategy) : strategy :=
  fun u p => match find (fun v => f v == u) (vertices G) with Some v => s v (fun x => p (f x)) | None => [] end.

Section Harder.
  Context {f G H} (E : harder f G H).

  Lemma carried_fair s : good H -> fair G s -> fair H (carried f G s).
  Proof.
    destruct E as [[[I _] A] L]. intros [_ D] F u U. unfold carried. destruct (find _ _) as [v|] eqn:X; [|split; [intros; now apply D | easy]].
    apply find_some in X as [V <-%equal_eq]. destruct (F v V) as [N S]. split; [|auto].
    intros p. etransitivity; [apply N | now apply L].
  Qed.

  Lemma carried_proper p : proper H p -> proper G (fun v => p (f v)).
  Proof. destruct E as [[[I _] _] L]. intros P v V. specialize (P _ (I v V)). specialize (L v V). lia. Qed.

  Lemma carried_right s p : somebody_right G s (fun v => p (f v)) -> somebody_right H (carried f G s) p.
  Proof.
    destruct E as [[[I J] _] _]. intros (v & V & R). exists (f v). split; [auto|]. unfold carried. destruct (find _ _) as [u|] eqn:X.
    - apply find_some in X as [U ?%equal_eq]. now rewrite (J u v).
    - apply (fun X => find_none _ _ X v V) in X. cbn beta in X. now rewrite equal_refl in X.
  Qed.

  Theorem harder_winnable : good H -> winnable G -> winnable H.
  Proof. intros D (s & F & R). exists (carried f G s). auto using carried_fair, carried_right, carried_proper. Qed.

  Theorem harder_with_hint a w w' : good H -> a ∈ G -> hats H (f a) = hats G a -> w' <= w ->
    winnable_with_hint G a w -> winnable_with_hint H (f a) w'.
  Proof.
    intros D A N W (s & F & T & R). exists (fun t => carried f G (s t)). split; [auto using carried_fair|]. split.
    - intros t t' u p U. unfold carried. destruct (find _ _) eqn:X; [|easy]. apply find_some in X as [_ <-%equal_eq]. apply T. congruence.
    - rewrite N. intros p t P ? ?. apply carried_right, R; [now apply carried_proper | easy | lia].
  Qed.
End Harder.

(** A part of G that fits in a losing game can all be made wrong, with colours from lists that are long enough. *)
Theorem beaten_within G s A f L (allowed : vertex -> list Z) start :
  fair G s -> proper G start -> losing L -> embedding f (induced G A) L ->
  (forall v, v ∈ G -> A v = true -> NoDup (allowed v) /\ (forall c, In c (allowed v) -> 0 <= c < hats G v) /\
    hats L (f v) <= count (allowed v) /\ guesses G v <= guesses L (f v)) ->
  exists p, proper G p /\ (forall v, A v = false -> p v = start v) /\ forall v, v ∈ G -> A v = true -> In (p v) (allowed v) /\ wrong s p v.
Proof.
  intros F S [D W] [[I J] K] H. setoid_rewrite in_induced in I. setoid_rewrite in_induced in J. setoid_rewrite in_induced in K.
  set (fill (q : placement) v := if A v then nth (Z.to_nat (q (f v))) (allowed v) 0 else start v).
  assert (B : forall q v, proper L q -> v ∈ G -> A v = true -> 0 <= q (f v) < count (allowed v)).
  { intros q v Q V E. specialize (Q (f v) (I v (conj V E))). destruct (H v V E) as (_ & _ & ? & _). lia. }
  assert (M : forall q v, proper L q -> v ∈ G -> A v = true -> In (fill q v) (allowed v)).
  { intros q v Q V E. unfold fill. rewrite E. apply nth_In. specialize (B q v Q V E). lia. }
  apply NNPP. intros N. apply W, (winnable_by L (fun u q => exists v, v ∈ G /\ A v = true /\ f v = u /\ In (fill q v) (s v (fill q)))); [easy| |].
  - intros q Q. apply NNPP. intros X. apply N. exists (fill q). split; [|split].
    + intros v V. destruct (A v) eqn:E; [apply H; auto | unfold fill; rewrite E; auto].
    + intros v E. unfold fill. now rewrite E.
    + intros v V E. split; [auto|]. intros R. apply X. exists (f v). split; [auto | now exists v].
  - intros u U q Q. destruct (classic (exists v, v ∈ G /\ A v = true /\ f v = u)) as [(v & V & E & <-)|X].
    2: { exists []. split; [now apply D|]. intros c (r & _ & _ & (v & ? & ? & ? & _) & _). apply X. eauto. }
    apply few_injective with (fun c => nth (Z.to_nat c) (allowed v) 0) (fun c => In c (s v (fill q))).
    + eapply few_fewer; [apply (fair_few F v (fill q) V) | now apply H | easy].
    + intros c (r & R & Y & (x & ? & ? & X & Z) & <-). apply J in X as ->; try easy. unfold fill at 1 in Z. rewrite E in Z.
      rewrite (fair_alike F v _ (fill r)); try easy. intros x ? ?. unfold fill. destruct (A x) eqn:?; [|easy]. rewrite Y; auto.
    + intros c d (r & R & _ & _ & <-) (t & T & _ & _ & <-) X. pose proof (B r v R V E). pose proof (B t v T V E).
      apply NoDup_nth in X; [lia | now apply H | lia | lia].
Qed.

Definition colours (G : game) v := range 0 (hats G v - 1).

Lemma colours_allowed G v : NoDup (colours G v) /\ (forall c, In c (colours G v) -> 0 <= c < hats G v) /\ hats G v <= count (colours G v).
Proof. unfold colours. rewrite range_length. setoid_rewrite in_range. split; [apply NoDup_range | split; intros; lia]. Qed.
