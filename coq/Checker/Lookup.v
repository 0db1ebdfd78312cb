(** A graph that is listed vertex by vertex has a family for each, so what belongs to a family is found by hashing. *)

From Coq Require Import Ascii FMapPositive.
From Hat Require Export Checker.Games.

Fixpoint hash (name : string) : positive :=
  match name with
  | EmptyString => 1
  | String (Ascii a b c d _ _ _ _) rest => let p := hash rest in
      let p := if a then p~1 else p~0 in let p := if b then p~1 else p~0 in let p := if c then p~1 else p~0 in if d then p~1 else p~0
  end%positive.

Section Grouping.
  Context {A : Type} (key : A -> string).

  Definition bucket (t : PositiveMap.t (list A)) (k : positive) := match PositiveMap.find k t with Some l => l | None => [] end.
  Definition buckets := fold_right (fun a t => let k := hash (key a) in PositiveMap.add k (a :: bucket t k) t) (PositiveMap.empty _).
  Definition grouped (l : list A) := let t := buckets l in fun name => filter (fun a => name == key a) (bucket t (hash name)).

  Lemma grouped_filter l name : grouped l name = filter (fun a => name == key a) l.
  Proof.
    unfold grouped. induction l as [|a l IH]; unfold bucket; cbn [buckets fold_right filter]; [now rewrite PositiveMap.gempty|].
    fold (buckets l). rewrite <- IH, PositiveMapAdditionalFacts.gsspec. destruct (PositiveMap.E.eq_dec _ _) as [->|]; [easy|].
    now destruct (equal_spec name (key a)) as [->|].
  Qed.
End Grouping.
Global Opaque grouped.

Lemma lookup_grouped {B} (l : list (string * B)) name : lookup (grouped fst l name) name = lookup l name.
Proof. rewrite grouped_filter. induction l as [|[k x] l IH]; [easy|]. cbn [filter lookup fst]. destruct (name == k) eqn:E; cbn [lookup]; now rewrite ?E. Qed.

Lemma filter_twice {A} (f g : A -> bool) l : (forall x, g x = true -> f x = true) -> filter g (filter f l) = filter g l.
Proof.
  intros H. induction l as [|x l IH]; [easy|]. specialize (H x). cbn [filter]. destruct (f x); cbn [filter]; rewrite IH; [easy|].
  destruct (g x); [discriminate (H eq_refl) | easy].
Qed.

Definition quick_has (D : drawing) := let named := grouped name (families D) in fun v : spot => has (Drawing (named (fst v)) []) v.
Definition quick_links (l : list link) := let from := grouped viewer l in fun u v : spot => links_at (from (fst u)) u v.
Definition quick_table (t : table) := let named := grouped fst (entries t) in fun v : spot => table_at (Table (named (fst v)) (otherwise t)) v.

Lemma quick_has_same D v : quick_has D v = has D v.
Proof. unfold quick_has, has. cbn [families]. now rewrite grouped_filter, filter_twice. Qed.

Lemma quick_links_same l u v : quick_links l u v = links_at l u v.
Proof. unfold quick_links, links_at. rewrite grouped_filter, filter_twice; [easy|]. now intros ? []%lazy_and. Qed.

Lemma quick_table_same t v : quick_table t v = table_at t v.
Proof. unfold quick_table, table_at. cbn [entries otherwise]. now rewrite lookup_grouped. Qed.

Lemma linked_from w l u v : linked w (grouped viewer l (fst u)) u v = linked w l u v.
Proof.
  rewrite grouped_filter. unfold linked, arc_tests. induction l as [|k l IH]; [easy|]. cbn [filter map existsb]. rewrite <- IH.
  destruct (fst u == viewer k) eqn:E; [easy|]. unfold arcs at 2. change String.eqb with (@equal string _). now rewrite E.
Qed.

Definition quick_game (G : scheme) := let from := grouped viewer (links G) in
  labelled (Build_graph (vertices (graph_at nothing G)) (fun u v => linked nothing (from (fst u)) u v)) (label nothing (hat_table G)) (label nothing (guess_table G)).

Lemma quick_game_same G : quick_game G = game_at nothing G.
Proof. unfold quick_game, game_at, graph_at, described. cbn [vertices]. do 2 f_equal. extensionality u. extensionality v. apply linked_from. Qed.
