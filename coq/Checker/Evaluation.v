(** Works out a term without symbols as the kernel does: a search stops at the first hit, a power is found by
    squaring, and a recursive function remembers its values. *)

From Coq Require Export Zpow_alt.
From Hat Require Export Checker.Terms.

Definition memory := list (list Z * Z).
Definition work (A : Type) := memory -> option (A * memory).
Definition yield {A} (x : A) : work A := fun m => Some (x, m).
Definition give_up {A} : work A := fun _ => None.
Definition and_then {A B} (a : work A) (f : A -> work B) : work B := fun m => match a m with Some (x, m) => f x m | None => None end.
Local Notation "x <- a ;; b" := (and_then a (fun x => b)) (at level 100, a at next level, right associativity).

Definition work_each {A} (f : A -> work Z) := fix each (l : list A) : work (list Z) :=
  match l with [] => yield [] | a :: rest => x <- f a ;; xs <- each rest ;; yield (x :: xs) end.

Definition decisive (b : binder) (x : Z) := match b with First | Some_ => negb (x =? 0) | Every => x =? 0 | _ => false end.
Definition with_term (b : binder) (i x rest : Z) :=
  match b with Sum => x + rest | Product => x * rest | _ => if decisive b x then match b with First => i | Every => 0 | _ => 1 end else rest end.

Fixpoint work_range (fuel : nat) (b : binder) (f : Z -> work Z) (low high : Z) : work Z :=
  if high <? low then yield (match b with Sum | Some_ => 0 | First => high + 1 | _ => 1 end) else
  match fuel with
  | O => give_up
  | S fuel => x <- f low ;; rest <- (if decisive b x then yield 0 else work_range fuel b f (low + 1) high) ;; yield (with_term b low x rest)
  end.

(** The measure must be seen to fall, so a remembered value is good at every depth at which it can be asked for. *)
Fixpoint work_calls (fuel : nat) (size : list Z -> Z) (body : (list Z -> work Z) -> list Z -> work Z) (l : list Z) (m : memory) :=
  match lookup m l, fuel with
  | Some x, _ => Some (x, m)
  | None, O => None
  | None, S fuel => let own := size l in
      match body (fun t => if (size t <? own) && (0 <=? own) then work_calls fuel size body t else give_up) l m with
      | Some (x, m) => Some (x, (l, x) :: m)
      | None => None
      end
  end.

Definition allowing (most wanted : Z) := Z.to_nat (Z.min most wanted).

Fixpoint work_out (call : list Z -> work Z) (s : list Z) (e : expr) : work Z :=
  match e with
  | Num z => yield z
  | Var k => yield (get k s)
  | Call _ l => xs <- work_each (work_out call s) l ;; call xs
  | Rec measure body l => xs <- work_each (work_out call s) l ;; let size t := value nothing t measure in
      match work_calls (S (allowing 5000 (size xs + 1))) size (fun self t => work_out self t body) xs [] with Some (x, _) => yield x | None => give_up end
  | Op And a b => x <- work_out call s a ;; if x =? 0 then yield 0 else y <- work_out call s b ;; yield (Z.b2z (negb (y =? 0)))
  | Op Or a b => x <- work_out call s a ;; if x =? 0 then y <- work_out call s b ;; yield (Z.b2z (negb (y =? 0))) else yield 1
  | Op Pow a b => x <- work_out call s a ;; y <- work_out call s b ;; yield (Zpower_alt x y)
  | Op o a b => x <- work_out call s a ;; y <- work_out call s b ;; yield (fst (operate o (number x) (number y)))
  | If c a b => x <- work_out call s c ;; if x =? 0 then work_out call s b else work_out call s a
  | Bind b low high body => l <- work_out call s low ;; h <- work_out call s high ;;
      work_range (allowing 2000000 (h + 1 - l)) b (fun i => work_out call (i :: s) body) l h
  end.

Definition outright (e : expr) := option_map fst (work_out (fun _ => give_up) [] e []).

Section Soundness.
  Variable kept : memory -> Prop.

  Definition gives {A} (a : work A) (P : A -> Prop) := forall m x m', kept m -> a m = Some (x, m') -> kept m' /\ P x.

  Lemma yield_gives {A} (x : A) (P : A -> Prop) : P x -> gives (yield x) P.
  Proof. now intros ? m ? ? ? [= <- <-]. Qed.

  Lemma then_gives {A B} (a : work A) (f : A -> work B) P Q : gives a P -> (forall x, P x -> gives (f x) Q) -> gives (and_then a f) Q.
  Proof. intros G F m y m' K. unfold and_then. destruct (a m) as [[x n]|] eqn:E; [|easy]. destruct (G _ _ _ K E). now apply F. Qed.

  Variable wanted : world -> Prop.
  Definition computes {A} (a : work A) (f : world -> A) := gives a (fun x => forall w, wanted w -> f w = x).

  Lemma each_computes call s l : Forall (fun e => computes (work_out call s e) (fun w => value w s e)) l ->
    computes (work_each (work_out call s) l) (fun w => map (value w s) l).
  Proof.
    induction 1 as [|e l E _ IH]; [now apply yield_gives|]. apply (then_gives _ _ _ _ E). intros x X. apply (then_gives _ _ _ _ IH). intros xs L.
    apply yield_gives. intros w W. cbn [map]. now rewrite X, L.
  Qed.

  Lemma range_computes b f (g : world -> Z -> Z) high : (forall i, computes (f i) (fun w => g w i)) ->
    forall fuel low, computes (work_range fuel b f low high) (fun w => fst (bound b low high (fun i => number (g w i)))).
  Proof.
    intros F. induction fuel as [|fuel IH]; intros low; cbn [work_range]; destruct (Z.ltb_spec high low); try easy.
    1-2: apply yield_gives; intros w _; destruct b; cbn [bound]; unfold sum, product, first, every, some; now rewrite range_empty.
    apply (then_gives _ _ _ _ (F low)). intros x X.
    apply then_gives with (P := fun rest => decisive b x = false -> forall w, wanted w -> fst (bound b (low + 1) high (fun i => number (g w i))) = rest).
    - destruct (decisive b x); [now apply yield_gives|]. intros m y m' K E. now destruct (IH _ _ _ _ K E).
    - intros rest R. apply yield_gives. intros w W. specialize (fun D => R D w W). revert R.
      destruct b; cbn [bound with_term decisive]; unfold sum, product, first, every, some; rewrite (range_first low) by easy;
        cbn [map fold_right filter forallb existsb fst snd number truth]; rewrite (X w W); destruct (x =? 0); try easy; now intros <-.
  Qed.
End Soundness.

Lemma calls_sound size body (step : (list Z -> Z) -> list Z -> Z) :
  (forall kept (wanted : world -> Prop) call l, (forall t, gives kept (call t) (fun x => forall w f, wanted w -> w f t = x)) ->
    gives kept (body call l) (fun x => forall g, wanted (fun _ : symbol => g) -> step g l = x)) ->
  let right l x := forall k, size l < Z.of_nat k -> step (Nat.iter k step (just 0)) l = x in
  forall fuel l, gives (Forall (fun p => right (fst p) (snd p))) (work_calls fuel size body l) (right l).
Proof.
  intros B right. induction fuel as [|fuel IH]; intros l m x m' K; cbn [work_calls]; destruct (lookup m l) eqn:L; try easy.
  1-2: intros [= <- <-]; split; [easy|]; rewrite Forall_forall in K; exact (K _ (lookup_In _ _ _ L)).
  destruct (body _ l m) as [[y n]|] eqn:E; [|easy]. intros [= <- <-].
  eapply (B _ (fun w => exists k, size l < Z.of_nat k /\ w = fun _ => Nat.iter k step (just 0))) in E as [N R]; [| |exact K].
  - assert (right l y) by (intros k ?; apply R; eauto). now split; [constructor|].
  - intros t. destruct (_ && _) eqn:C; [|easy]. intros a z a' A [? R]%(IH t _ _ _ A). split; [easy|]. intros w f ([|k] & ? & ->); [lia|]. apply R. lia.
Qed.

Lemma work_out_sound e : forall kept (wanted : world -> Prop) call s, (forall t, gives kept (call t) (fun x => forall w f, wanted w -> w f t = x)) ->
  computes kept wanted (work_out call s e) (fun w => value w s e).
Proof.
  induction e as [| |f l IH|measure body l _ B IH|o a b A B|c a b C A B|k low high body L H B]; intros kept wanted call s S; cbn [work_out].
  1-2: now apply yield_gives.
  1-2: eapply then_gives; [apply (each_computes kept wanted); eapply Forall_impl; [|exact IH]; auto | intros xs X].
  - intros m x m' K [? R]%(S _ _ _ _ K). split; [easy|]. intros w W. evaluate. now rewrite X, (R w f).
  - cbv zeta. destruct (work_calls _ _ _ _ _) as [[x m]|] eqn:E; [|easy]. apply yield_gives. intros w W.
    apply (calls_sound _ _ (fun self t => value (fun _ => self) t body)) in E as [_ R]; [| |constructor].
    + rewrite <- (R (Z.to_nat (value nothing xs measure + 1))), <- (X w W) by lia. reflexivity.
    + intros ? ? ? ? G ? ? ? K [? R]%(B _ _ _ _ G _ _ _ K). split; [easy|]. intros g. apply R.
  - assert (E : forall w, value w s (Op o a b) = fst (operate o (number (value w s a)) (number (value w s b)))) by (intros; now rewrite <- !eval_number).
    destruct o; apply (then_gives _ _ _ _ _ (A _ _ _ s S)); intros x X; try destruct (x =? 0) eqn:N;
      try (apply (then_gives _ _ _ _ _ (B _ _ _ s S)); intros y Y); apply yield_gives; intros w W; rewrite E, X, ?Y by easy; cbn [operate number snd]; now rewrite ?N, ?Zpower_equiv.
  - apply (then_gives _ _ _ _ _ (C _ _ _ s S)). intros x X m y m' K E.
    destruct (x =? 0) eqn:N; [destruct (B _ _ _ _ S _ _ _ K E) | destruct (A _ _ _ _ S _ _ _ K E)]; (split; [easy|]); intros w W; evaluate; rewrite test_value, X, N; cbn [negb]; auto.
  - apply (then_gives _ _ _ _ _ (L _ _ _ s S)). intros l X. apply (then_gives _ _ _ _ _ (H _ _ _ s S)). intros h Y m x m' K E.
    apply (range_computes kept wanted _ _ (fun w i => value w (i :: s) body)) in E as [? R]; auto. split; [easy|]. intros w W.
    rewrite <- (R w W), <- (X w W), <- (Y w W). apply (f_equal fst), bound_ext. intros. apply eval_number.
Qed.

Theorem outright_sound e x : outright e = Some x -> value nothing [] e = x.
Proof.
  unfold outright. destruct (work_out _ _ _ _) as [[y m]|] eqn:E; intros [= <-].
  now apply (work_out_sound e (fun _ => True) (fun _ => True)) in E as [_ ->].
Qed.
