(** The sieve and the split, and the tables that a split needs. *)

From Hat Require Export Rules.Joins Theory.Colourings.

(** R is the hub with a copy of J, less z, for each of the vertices slots[1], ..., slots[n]. *)
Theorem sieve_rule (J : scheme) z (H n : expr) (hub slots : string) l (R : scheme) :
  let Z := Fixed z in let B := Fixed (hub, []) in let o := Origin l in let sites := Drawing [Family slots [(Num 1, n)] 1] [] in
  rule (Need (Outcome true J) ;; Show (Z ∈ J) ;; Show (Hats J Z = Guesses J Z + 1) ;; Show (1 <= H) ;; Show (H ^ Hats J Z <= n) ;;
        Assembled l R (Drawing [Family hub [] 1] []) (Holds 1) sites (Marked (Table [] 1)) J (~ Same $0 Z) ;;
        Show (Hats R B = H /\ Guesses R B = Guesses J Z /\ ~ Sees R B B) ;;
        Each 0 R (Copied l $0 ⇒ (Show (Hats R $0 = Hats J (o $0) /\ Guesses R $0 = Guesses J (o $0)) ;;
          Show (Sees R $0 B <-> Sees J (o $0) Z) ;; Show (Sees R B $0 <-> Sees J Z (o $0)) ;;
          Each 1 R (Copied l $1 ⇒ With 2 (site_of l) $0 (With 3 (site_of l) $1 (Show (Sees R $0 $1 <-> Same $2 $3 /\ Sees J (o $0) (o $1))))))))
    (Outcome true R).
Proof.
  intros Z B o sites w (W & V & M & P & N & A & (HB & GB & L) & C). set (v := vertex_at w [] z).
  change (hats (game_at w J) v = guesses (game_at w J) v + 1) in M. change (hats (game_at w R) (hub, []) = value w [] H) in HB.
  destruct (perfect_exists (value w [] n) (value w [] H) (guesses (game_at w J) v)) as (hash & X & Y); [now apply W | now rewrite <- M |].
  apply (assembled_sound _ _ _ _ _ _ _ _ _ (fun _ => True) (fun u => u <> v)) in A; try easy.
  apply (sieve_wins (assembly_at l w) _ (game_at w J) v (hub, []) (site_at w sites (Marked (Table [] 1))) (fun j => hash (hd 0 (snd j))) W V); [| | lia | | exact C].
  - destruct A as (? & K & ? & I). split; [easy|]. split; [intros u ->; apply K; cbn; auto|]. split; [easy|].
    intros u U%I. destruct (copied _ u); [easy|]. now destruct U as [[<-|[]] _].
  - rewrite HB. split; [easy|]. intros k ? ? ?. destruct (Y k) as (j & ? & ?); try easy. exists (slots, [j]). split; [|easy]. split; [|easy].
    apply in_graph. eexists. split; [now left|]. apply in_members. split; [easy|]. cbn [inside guard bounds snd]. evaluate. lia.
  - rewrite HB. exact (conj P (conj GB L)).
Qed.

(** The triangle x, y, w, or without a table the edge x, y. *)
Definition corners (third : bool) := ("x" :: "y" :: if third then ["w"] else [])%string.
Definition triangle (third : bool) := let names := corners third in
  Drawing (map (fun a => Family a [] 1) names) (map (fun e => Link (fst e) 0 (snd e) 1) (filter (fun e => negb (fst e == snd e)) (list_prod names names))).

(** The table, if there is one, has these rows, columns, colours and edges. *)
Theorem split_rule (O : scheme) z (p q : expr) (table : option (expr * expr * expr * expr)) l (R : scheme) :
  let Z := Fixed z in let third := if table then true else false in
  let Labels corner (h g : term) := let v := Copy l Z (Fixed (corner, [])) in Show (Hats R v = h /\ Guesses R v = g) in
  rule (Need (Outcome true O) ;; Grafted l R O (One z) (triangle third) (Table [("w"%string, Num 0)] 1) ;;
        Show (1 <= p /\ 1 <= q /\ Hats O Z = p * q) ;; Labels "x"%string p 1%t ;; Labels "y"%string q 1%t ;;
        match table with
        | Some (rows, columns, k, m) =>
            Need (Colouring rows columns k m) ;; Show (rows = p /\ columns = q) ;; Show (Guesses O Z <= m) ;; Labels "w"%string k (k - 1)%t
        | None => Show (Guesses O Z <= Number 5)
        end)
    (Outcome true R).
Proof.
  intros Z third Labels w (W & G & (P & Q & H) & [HX GX] & [HY GY] & T). apply (graft_wins _ _ _ _ _ _ W G). intros v ->. clear G W.
  set (J := copy_at _ _ _ _). set (x := ("x"%string, []) : vertex). set (y := ("y"%string, []) : vertex). set (t := ("w"%string, []) : vertex).
  change (hats J x = value w [] p) in HX. change (hats J y = value w [] q) in HY. change (guesses J x = 1) in GX. change (guesses J y = 1) in GY.
  change (1 <= value w [] p) in P. change (1 <= value w [] q) in Q. replace (hats (game_at w O) _) with (hats J x * hats J y) by now rewrite HX, HY.
  assert (V : vertices J = x :: y :: if third then [t] else []) by now destruct table.
  assert (S : forall u v, u ∈ J -> v ∈ J -> sees J u v = negb (u == v)).
  { rewrite V. change (sees J) with (sees (graph_at w (triangle third))). clear.
    destruct third; intros u v U V; repeat (destruct U as [<-|U] || destruct V as [<-|V]); easy. }
  assert (C : is_clique J (fun _ => true)) by (intros u v ? ? _ _ E%equal_false; now rewrite S, E).
  assert (D : (third = true -> 1 <= hats J t /\ 0 <= guesses J t) -> good J).
  { intros L. split; [split; [|intros; now rewrite S, equal_refl]|]; rewrite V; [apply distinct_true; now destruct third|].
    intros v [<-|[<-|I]]; [lia.. | destruct third; [destruct I as [<-|]|]; auto; easy]. }
  destruct table as [[[[rows columns] k] m]|]; cbn in third; subst third.
  - destruct T as (K & [E E'] & M & HW & GW). change (hats J t = value w [] k) in HW. change (guesses J t = value w [] k - 1) in GW.
    change (value w [] rows = value w [] p) in E. change (value w [] columns = value w [] q) in E'. cbn [means Need holds] in K. rewrite E, E', <- HX, <- HY in K.
    apply (split_stands_for J _ x y (Some t) (value w [] k) (value w [] m)); rewrite ?V; auto with datatypes; try easy; [|repeat split; auto with datatypes; easy].
    apply D. destruct K as (? & ? & colour & K & _). specialize (K 0 0). lia.
  - apply (split_stands_for J _ x y None 1 5); rewrite ?V; auto with datatypes; try easy; [now apply D | apply five_cells; lia].
Qed.

Theorem colouring_rule table (p q k m : expr) : let number := value nothing [] in
  rule (Verify (all (mentions_only (fun _ => false)) [p; q; k; m] &&& is_colouring table (number p) (number q) (number k) (number m))) (Colouring p q k m).
Proof.
  intros number w [C T%is_colouring_sound]%lazy_and. rewrite all_true in C. cbn [holds].
  now rewrite !(value_agree (kept := fun _ => false) (w := nothing) (w' := w)) by (easy || apply C; cbn; auto).
Qed.
