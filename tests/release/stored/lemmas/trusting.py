from proofcheck import Real, cited, lemma, log, symbol

x = symbol("x", Real)
bound = cited("book.log", "A bound on log", given=[x > 0], then=log(x) <= x - 1, reference="A book")


@lemma("mine.below", "log is below the identity", given=[x > 0], then=log(x) < x)
def below(p):
    p.qed(bound)
