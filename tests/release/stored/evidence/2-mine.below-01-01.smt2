; proofcheck evidence, version 1. The answer is unsat only if the goal, which is asserted last, follows from the premises.
; claim: mine.below
; step 1 of 2 in showing it: conclusion
; part 1 of 1, towards: log(x) < x
; at trusting.py:9
(set-logic ALL)
; f0 stands for x
(declare-fun f0 () Real)
; f1(#1) stands for exp(#1)
(declare-fun f1 (Real) Real)
; f2(#1) stands for log(#1)
(declare-fun f2 (Real) Real)
; from axiom exp_log, instantiating a quantifier: x > 0 ⇒ exp(log(x)) = x
(assert (=> (> f0 0.0) (= (f1 (f2 f0)) f0)))
; from lemma 1-book.log, instantiating a quantifier: x > 0 ⇒ log(x) ≤ x - 1
(assert (=> (> f0 0.0) (<= (f2 f0) (- f0 1.0))))
; from a hypothesis in force: x > 0
(assert (> f0 0.0))
; the goal, negated: log(x) < x
(assert (not (< (f2 f0) f0)))
(check-sat)
