"""A small paper, and the command line run on it: `python toy_paper.py check`.

The variable TOY names what goes wrong: broken, hanging, dying, or endless.
"""

import os
import sys
from fractions import Fraction

from proofcheck import (
    Column,
    Int,
    Paper,
    Real,
    Section,
    Source,
    blocks,
    cited,
    define,
    false_claim,
    identity,
    lemma,
    symbols,
    zeros,
)

TOY = os.environ.get("TOY", "")

x, y = symbols("x y", Real)
d, n, d_out, P, G = symbols("d n d_out P G", Int)
square = define("sq", [x], x * x, meaning="The square of $x$.")
M = define("M", [], 2 * d_out * G, meaning="The number of tokens.")

textbook = cited("book.order", "Order", given=[x > 1], then=x > 0, reference="A textbook")


@lemma("toy.helper", then=square(x) >= 0)
def helper(p):
    while TOY == "endless":
        pass
    p.qed(p.have("a product is large", x * x >= (1 if TOY == "broken" else 0)), square)


@lemma("toy.positive", "Positive", source=Source("Lemma 1"), given=[y > 1], then=square(x) + y > 0)
def positive(p):
    p.qed(p.have("the square is not negative", square(x) >= 0, helper), textbook(x=y))


positive.near_miss("any y", without=y > 1, at=dict(x=0, y=-1))
positive.table(
    "thirds", "Thirds.", fixed=dict(x=0), rows=[dict(y=2)], columns=[Column(y / 3, "third")]
)

W = blocks([[identity(n)], [zeros(M - n, n)]]).named("W", meaning="A projection.")


@lemma("net.shapes", "Shapes", given=[d >= 1, n >= 1, n <= M], then=W.conformable(), matrices=[W])
def shapes(p):
    p.qed(M)


shapes.near_miss("few tokens", without=n <= M, at=dict(d=1, n=3, d_out=1, G=1))

large = false_claim(
    "toy.large", "Squares are large", then=x * x >= x, at=dict(x=Fraction(1, 2)), instead=[positive]
)

PAPER = Paper(
    "A toy",
    "A reconstruction.",
    [
        Section("toy", "Squares", [positive, large]),
        Section("net", "A network", [shapes], sizes={"d_out": d, "G": P ** (d * n)}),
    ],
)
PAPERS = (PAPER,)

# It leaves a file named after its process, so that a test can see whether it is gone.
HANGING = "import os, time; open(f'{os.getpid()}.pid', 'w').close(); time.sleep(600)"

if __name__ == "__main__":
    from proofcheck.checking import runner, selection
    from proofcheck.cli import main
    from proofcheck.kernel.pool import SolverPool

    selection.bundled_papers = lambda: PAPERS
    if solver := {"hanging": HANGING, "dying": "raise SystemExit(7)"}.get(TOY):
        runner.SolverPool = lambda: SolverPool([sys.executable, "-c", solver])
    main()
