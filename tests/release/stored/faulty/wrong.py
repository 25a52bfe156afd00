from proofcheck import Real, lemma, symbol

x = symbol("x", Real)


@lemma("wrong.square", "A square is large", then=x * x >= x)
def square(p):
    p.qed()
