(** Joins, and how a game is put together from copies. *)

From Hat Require Export Rules.Cliques Theory.Joins.

(** Where the copies go: to one vertex, or to each marked vertex. *)
Inductive sites := One (z : spot) | Marked (t : table).
Definition Is_site (O : drawing) (s : sites) (p : place) := match s with One z => Same p (Fixed z) | Marked t => p ∈ O /\ At t p end%s.
Definition site_at w (O : drawing) (s : sites) v := match s with One z => v = vertex_at w [] z | Marked t => v ∈ graph_at w O /\ marked w t v = true end.

Lemma is_site_means O s p w env : asserts (Is_site O s p) w env = site_at w O s (vertex_of p w env).
Proof. now destruct s. Qed.

Definition Each_site (k : nat) (O : drawing) (s : sites) (c : condition) : condition.
Proof.
  refine (Hence match s with One z => Put k (Fixed z) c | Marked t => Each k O (At t $k ⇒ c) end
    (fun w env => forall z, site_at w O s z -> means c w (put k z env)) _).
  abstract (intros w env M z; destruct s; [now intros -> | intros [Z T]; apply (M z Z); understand; unfold put; now rewrite Nat.eqb_refl]).
Defined.

(** A copy has the [prefix] before its name, and the first [shift] indices of its site before its own. *)
Record layout := Layout { prefix : string; shift : nat; copies : table; site_of : vertex_map }.

Section Layout.
  Variable l : layout.
  Let unprefixed (name : string) := substring (String.length (prefix l)) (String.length name) name.

  Definition Copy := Rejoined (append (prefix l)) (shift l) 0.
  Definition Origin := Rejoined unprefixed 0 (shift l) Nowhere.
  Definition Copied := At (copies l).
  Definition assembly_at w := Assembly (marked w (copies l)) (image w (site_of l))
    (rejoined unprefixed 0 (shift l) (EmptyString, [])) (rejoined (append (prefix l)) (shift l) 0).

  (** [kept] and [piece] speak of the slot 0. *)
  Definition Assembled (R base : drawing) (kept : sentence) (O : drawing) (s : sites) (I : drawing) (piece : sentence) :=
    Verify (well_named R) ;;
    Each 0 base (kept ⇒ (Show ($0 ∈ R /\ ~ Copied $0) ;; With 1 (site_of l) $0 (Show (Same $1 $0)))) ;;
    Each 0 I (piece ⇒ Each_site 1 O s (let v := Copy $1 $0 in
      Show (v ∈ R /\ Copied v /\ Same (Origin v) $0) ;; With 2 (site_of l) v (Show (Same $2 $1)))) ;;
    Each 0 R (~ Copied $0 ⇒ Show ($0 ∈ base /\ kept) ;; Copied $0 ⇒ With 1 (site_of l) $0
      (Show (Is_site O s $1 /\ Same (Copy $1 (Origin $0)) $0) ;; Put 0 (Origin $0) (Show ($0 ∈ I /\ piece)))).

  Lemma assembled_sound R base kept O s I piece w (K P : vertex -> Prop) :
    (forall env, asserts kept w env <-> K (env 0%nat)) -> (forall env, asserts piece w env <-> P (env 0%nat)) ->
    means (Assembled R base kept O s I piece) w blank ->
    assembled (assembly_at w) (graph_at w R) (fun v => v ∈ graph_at w base /\ K v) (site_at w O s) (fun u => u ∈ graph_at w I /\ P u).
  Proof.
    intros EK EP. unfold Assembled, Copied. understand. cbn [means Each_site Hence]. understand. setoid_rewrite is_site_means.
    setoid_rewrite EK. setoid_rewrite EP. understand. intros (N & A & B & C). split; [now apply NoDup_graph|]. split; [|split].
    - intros v [V X]. destruct (A v V X) as [[? ?%not_true_is_false] ?]. easy.
    - intros z u Z [U X]. now destruct (B u U X z Z) as [(? & ? & ?) ?].
    - intros v [X Y]%C. cbn [copied assembly_at]. destruct (marked w (copies l) v); [now destruct Y as [[? ?] ?] | now apply X].
  Qed.

  Definition Grafted (R O : scheme) (s : sites) (I : drawing) (S : table) : condition.
  Proof.
    pose (Outward p := (~ Copied p \/ At S (Origin p))%s).
    refine (Condition (fun st sc => check (Each_site 0 O s (Show ($0 ∈ O)) ;; Assembled R O (~ Is_site O s $0) O s I (Holds 1) ;;
        Each 0 R (~ Copied $0 ⇒ Show (Hats R $0 = Hats O $0 /\ Guesses R $0 = Guesses O $0) ;;
          Each 1 R (With 2 (site_of l) $0 (With 3 (site_of l) $1 (Show (Sees R $0 $1 <->
            Copied $0 /\ Copied $1 /\ Same $2 $3 /\ Sees I (Origin $0) (Origin $1) \/ Outward $0 /\ Outward $1 /\ Sees O $2 $3))))))
        st (outermost (granted st)))
      (fun w _ => grafted (assembly_at w) (game_at w R) (game_at w O) (site_at w O s) (graph_at w I) (marked w S)) _).
    abstract (intros st sc C w env T _; destruct (check_sound _ _ _ C w blank T (in_outermost _ _ (proj2 (proj2 T)))) as (Z & A & L);
      apply (assembled_sound _ _ _ _ _ _ _ _ (fun v => ~ site_at w O s v) (fun _ => True)) in A;
      [| intros; cbn [asserts Negation]; now rewrite is_site_means | easy];
      split; [exact Z|]; split; [destruct A as (? & ? & X & Y); repeat (split; [easy|]); split;
        [intros; now apply X | intros v ?%Y; now destruct (copied _ v)]|];
      split; [intros v V E%not_true_iff_false; exact (proj1 (L v V) E)|];
      intros u v U V; rewrite <- !not_true_iff_false; exact (proj2 (L u U) v V)).
  Defined.

  (** Each shared vertex of the piece comes with its image, whose indices are terms in those of the site. *)
  Definition With_copies (R base piece O : drawing) (shared : list (spot * spot)) : condition.
  Proof.
    pose (Across (p q : place) (arc : place -> term) := With 2 (site_of l) p
      (Show (Sees R $0 $1 <-> Some_of shared (fun x => Same q (Image (snd x) $2) /\ arc (Fixed (fst x)))%s))).
    refine (Condition (fun st sc => check (
        Assembled R base (Holds 1) O (Marked (Table [] 1)) piece (~ Some_of shared (fun x => Same $0 (Fixed (fst x)))) ;;
        Each 0 R (Each 1 R (
          ~ Copied $0 /\ ~ Copied $1 ⇒ Show (Sees R $0 $1 <-> Sees base $0 $1) ;;
          Copied $0 /\ Copied $1 ⇒ With 2 (site_of l) $0 (With 3 (site_of l) $1 (Show (Sees R $0 $1 <-> Same $2 $3 /\ Sees piece (Origin $0) (Origin $1)))) ;;
          Copied $0 /\ ~ Copied $1 ⇒ Across $0 $1 (Sees piece (Origin $0)) ;;
          ~ Copied $0 /\ Copied $1 ⇒ Across $1 $0 (fun p => Sees piece p (Origin $1)))))
        st (outermost (granted st)))
      (fun w _ => with_copies (assembly_at w) (graph_at w R) (graph_at w base) (graph_at w piece) (fun z => z ∈ graph_at w O) shared
        (fun x => vertex_at w [] (fst x)) (fun x z => vertex_at w (snd z) (snd x))) _).
    abstract (intros st sc C w env T _; destruct (check_sound _ _ _ C w blank T (in_outermost _ _ (proj2 (proj2 T)))) as (A & L);
      apply (assembled_sound _ _ _ _ _ _ _ _ (fun _ => True) (fun u => ~ exists x, In x shared /\ u = vertex_at w [] (fst x))) in A; [|easy..];
      split; [destruct A as (? & K & X & Y); split; [easy|]; split; [intros; now apply K|]; split;
        [intros; now apply X | intros v Z%Y; cbn [site_at] in Z; now destruct (copied _ v)]|];
      intros u v U V; generalize (L u U v V); unfold Across, Copied, Origin; understand; cbn [copied assembly_at];
      destruct (marked w (copies l) u), (marked w (copies l) v); intros (A1 & A2 & A3 & A4); [apply A2 | apply A3 | apply A4 | apply A1]; easy).
  Defined.
End Layout.

(** The labels of the copies, where each vertex of the part S has a divisor d. *)
Definition Joined (I : scheme) (S d : table) (O : scheme) (s : sites) (l : layout) (R : scheme) :=
  Need (Outcome true I) ;; Need (Outcome true O) ;; Grafted l R O s I S ;;
  Each 0 I (Each_site 1 O s (let v := Copy l $1 $0 in
    At S $0 ⇒ Show (Hats R v = Hats I $0 * (Hats O $1 / At d $0) /\ Guesses R v = Guesses I $0 / At d $0 * Guesses O $1) ;;
    ~ At S $0 ⇒ Show (Hats R v = Hats I $0 /\ Guesses R v = Guesses I $0))).

Lemma joined_wins I S d O s l R w : means (Joined I S d O s l R) w blank ->
  (forall z H G, site_at w O s z -> let h := hats (game_at w O) z in let g := guesses (game_at w O) z in
    winning (game_at w I) -> 1 <= h -> 0 <= g ->
    (forall u, u ∈ game_at w I -> if marked w S u
      then H u = hats (game_at w I) u * (h / label w d u) /\ G u = guesses (game_at w I) u / label w d u * g
      else H u = hats (game_at w I) u /\ G u = guesses (game_at w I) u) ->
    stands_for (labelled (game_at w I) H G) (marked w S) h g) ->
  holds w (Outcome true R).
Proof.
  intros (WI & WO & G & L) ST. apply (graft_wins _ _ _ _ _ _ WO G). intros z Z. apply ST; try easy; try (now apply WO, G).
  intros u U. destruct (L u U z Z) as [A B]. destruct (marked w S u) eqn:E; [exact (A E) | apply B; now apply not_true_iff_false].
Qed.

Theorem clique_join_rule (I : scheme) S O s l R : rule (Clique I S ;; Joined I S (Table [] 1) O s l R) (Outcome true R).
Proof.
  intros w [C J]. apply (joined_wins _ _ _ _ _ _ _ _ J). intros z H G _ h g W ? ? L.
  apply (clique_stands_for (game_at w I) _ h g H G (fun _ => 1)); auto using Z.divide_1_l, Z.le_refl.
Qed.

Theorem predictable_join_rule (I : scheme) S d (O : scheme) s l R :
  let Looking_out u v c := Each u I (At S $u ⇒ Each v I (~ At S $v ⇒ Sees I $u $v ⇒ c)) in
  rule (Each 0 I (At S $0 ⇒ (Show (1 <= At d $0) ;; Show (At d $0 | Guesses I $0) ;; Each_site 1 O s (Show (At d $0 | Hats O $1)))) ;;
        Looking_out 0%nat 1%nat (Show (At d $0 = 1) ;; Looking_out 2%nat 3%nat (Show (Same $0 $2))) ;; Joined I S d O s l R)
    (Outcome true R).
Proof.
  intros out w (D & U & J). apply (joined_wins _ _ _ _ _ _ _ _ J). intros z H G Z h g W ? ? L.
  apply (predictable_stands_for (game_at w I) _ h g H G (label w d)); try easy.
  - intros u V X. destruct (D u V X) as (A & B & C). exact (conj A (conj B (C z Z))).
  - intros u (V & X & v & Y & N%not_true_iff_false & E). apply (U u V X v Y N E).
  - intros u u' (V & X & v & Y & N%not_true_iff_false & E) (V' & X' & v' & Y' & N'%not_true_iff_false & E').
    exact (proj2 (U u V X v Y N E) u' V' X' v' Y' N' E').
Qed.
