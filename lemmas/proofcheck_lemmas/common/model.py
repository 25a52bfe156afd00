"""Attention after a linear layer, for arbitrary weights. Tokens are columns.

Each definition takes matrices, and then a row and a column. Its weights and sizes go unwritten.
"""

from proofcheck.authoring import *

from .attention import Head
from .matrix_spaces import Z_K, Z_Q, Entries, Z, c, d, d_out, n, r

d_head, h, i = symbols("d_head h i", Int)
X, X_K, X_Q, W_K, W_Q, W_V, W_O = symbols("X X_K X_Q W_K W_Q W_V W_O", Entries)


class Layer:
    """A linear layer. The mark, such as a prime, tells its symbols from those of another."""

    def __init__(self, mark: str, meaning: str) -> None:
        H, rows, columns = (symbol(name + mark, Int) for name in ("H", "d_lin", "n_lin"))
        Phi, Psi = (symbol(name + mark, Function(Int, Entries)) for name in ("Phi", "Psi"))
        C = symbol("C" + mark, Entries)
        self.terms, self.rows, self.columns = H, rows, columns
        self.sizes, self.weights = [H, rows, columns], [Phi, Psi, C]

        self.left, self.right = matrix("Phi", rows, d, Phi(h)), matrix("Psi", n, columns, Psi(h))
        self.bias = matrix("C", rows, columns, C)
        output = matrix_sum(h.below(H), self.left @ matrix("Z", d, n, Z) @ self.right) + self.bias
        self.definition = define(
            "Linear" + mark,
            [Z, r, c],
            output(r, c),
            meaning=meaning,
            sizes=dict(Z=(d, n), r=rows, c=columns),
        )


layer = Layer("", "The linear layer: an affine map, which may mix both rows and columns.")
query_layer = Layer("'", "A second linear layer, with sizes and weights of its own.")
Linear, QueryLinear = layer.definition, query_layer.definition

Softmax = define(
    "Softmax",
    [X, r, c],
    exp(X(r, c)) / Sum(i.below(layer.columns), exp(X(i, c))),
    meaning="Softmax acts on each column of $X$, so that each column sums to 1.",
    domain=layer.columns >= 1,
    sizes=dict(r=layer.columns, c=symbol("k", Int)),
)


def head_weights(asking: Layer) -> list[Matrix]:
    """With their shapes, where the queries come from the layer `asking`."""
    return [
        matrix("W_K", d_head, layer.rows, W_K),
        matrix("W_Q", d_head, asking.rows, W_Q),
        matrix("W_V", d_out, layer.rows, W_V),
        matrix("W_O", asking.columns, n, W_O),
    ]


def stages(key_tokens: Expr, query_tokens: Expr, asking: Layer) -> Head:
    """Its output is `W_V X_K Softmax((W_K X_K)^T W_Q X_Q) W_O`."""
    W_K, W_Q, W_V, W_O = head_weights(asking)
    X_K = matrix("X_K", layer.rows, layer.columns, key_tokens)
    X_Q = matrix("X_Q", asking.rows, asking.columns, query_tokens)

    keys, queries, values = W_K @ X_K, W_Q @ X_Q, W_V @ X_K
    scores = keys.T @ queries
    weights = matrix("Softmax", scores.rows, scores.columns, Softmax(scores.entries)) @ W_O
    return Head(keys, queries, values, scores, weights, values @ weights)


Attn = define(
    "Attn",
    [X, r, c],
    stages(X, X, layer).output(r, c),
    sizes=dict(r=d_out, c=n),
    meaning="One head of self-attention on the columns of $X$, with no residual connection.",
    domain=layer.columns >= 1,
)
CrossAttn = define(
    "Attn",
    [X_K, X_Q, r, c],
    stages(X_K, X_Q, query_layer).output(r, c),
    sizes=dict(r=d_out, c=n),
    meaning="One head of cross-attention, with keys and values from $X_K$ and queries from $X_Q$.",
    domain=layer.columns >= 1,
)

self_attention = Attn(Linear(Z))
cross_attention = CrossAttn(Linear(Z_K), QueryLinear(Z_Q))


def for_some_weights(layers: list[Layer], claim: Expr) -> Expr:
    """There are sizes and weights, of these layers and of the head, that satisfy the claim."""
    return Exists([*[size >= 1 for size in sizes(layers)], *weights(layers)], claim)


def sizes(layers: list[Layer]) -> list[Expr]:
    return [*[size for each in layers for size in each.sizes], d_head]


def weights(layers: list[Layer]) -> list[Expr]:
    return [*[weight for each in layers for weight in each.weights], W_K, W_Q, W_V, W_O]
