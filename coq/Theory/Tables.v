(** Tools for tests that are worked out on games without parameters. *)

From Coq Require Import FMapPositive.
From Hat Require Import Theory.Counting.

(** The vertices of G, in some order. *)
Definition lists (order : list vertex) (G : graph) := let V := vertices G in distinct order &&& all (among V) order &&& all (among order) V.

Lemma lists_true order G : lists order G = true -> NoDup order /\ forall v, In v order <-> v ∈ G.
Proof. unfold lists. rewrite !lazy_and, distinct_true, !all_true. setoid_rewrite among_true. intuition. Qed.

(** ** The sublists of length k *)

Fixpoint combinations {A} (k : nat) (l : list A) : list (list A) :=
  match k, l with
  | O, _ => [[]]
  | S j, [] => []
  | S j, x :: rest => if (length rest <? j)%nat then [] else map (cons x) (combinations j rest) ++ combinations k rest
  end.

Lemma combinations_sound {A} (l : list A) : NoDup l -> forall k c, In c (combinations k l) -> length c = k /\ NoDup c /\ incl c l.
Proof.
  induction 1 as [|x l X _ IH]; intros [|k] c; cbn [combinations]; try easy; try (intros [<-|[]]; repeat split; [constructor | easy]).
  destruct (_ <? _)%nat; [easy|]. intros [(d & <- & (<- & ? & ?)%IH)%in_map_iff | (? & ? & ?)%IH]%in_app_iff; repeat split; auto with datatypes.
  constructor; auto.
Qed.

Lemma combinations_complete {A} (P : A -> bool) l : In (filter P l) (combinations (length (filter P l)) l).
Proof.
  induction l as [|x l IH]; [now left|]. pose proof (count_apart P l). cbn [filter].
  destruct (P x); [|destruct (filter P l); [now left|]]; cbn [length combinations] in *;
    (destruct (_ <? _)%nat eqn:E; [lia|]); auto using in_map, in_or_app.
Qed.

(** ** Quick look-up *)

(** The items of a list, numbered from 1, and the next number. *)
Definition numbering A : Type := positive * PositiveMap.t A.
Definition enter {A} (t : numbering A) (x : A) : numbering A := let (next, m) := t in (Pos.succ next, PositiveMap.add next x m).
Definition indexed {A} (l : list A) := fold_left enter l (1%positive, PositiveMap.empty A).
Definition item {A} (t : numbering A) (k : positive) := PositiveMap.find k (snd t).

Lemma item_enter {A} t (x y : A) k : item (enter t x) k = Some y -> y = x \/ item t k = Some y.
Proof. destruct t. unfold item. cbn [enter snd]. rewrite PositiveMapAdditionalFacts.gsspec. destruct (PositiveMap.E.eq_dec _ _); intuition congruence. Qed.

Lemma item_indexed {A} (l : list A) k y : item (indexed l) k = Some y -> In y l.
Proof.
  unfold indexed. induction l as [|x l IH] using rev_ind; [now destruct k|]. rewrite fold_left_app, in_app_iff. intros [->|]%item_enter; cbn; auto.
Qed.

(** The function f, with its values from 0 to n worked out once. *)
Definition remembered {A} (f : Z -> A) (n : Z) := let t := indexed (map (fun x => (x, f x)) (range 0 n)) in
  fun x => match item t (Z.to_pos (x + 1)) with Some (key, y) => if key =? x then y else f x | None => f x end.

Lemma remembered_same {A} (f : Z -> A) n x : remembered f n x = f x.
Proof.
  unfold remembered. destruct (item _ _) as [[key y]|] eqn:E; [|easy]. apply item_indexed, in_map_iff in E as (? & [= -> <-] & _).
  now destruct (Z.eqb_spec key x) as [->|].
Qed.
