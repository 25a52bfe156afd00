"""What papers usually mean by a letter."""

from ...reading.latex.table import INDEX_LETTERS

SCALAR_LETTERS = {"alpha", "beta", "gamma", "eta", "lambda", "rho", "kappa", "tau", "c", "L"}
SCALAR_LETTERS |= {"epsilon", "varepsilon", *INDEX_LETTERS} - {"r", "s"}
# Before a bracket with a sum in it these are factors, unless they are functions elsewhere.
FACTOR_LETTERS = SCALAR_LETTERS - {"ell"} | {"mu", "theta", "delta", *"abACM"}
EXTREMES = ("max", "min")
FUNCTION_LETTERS = {*"fghF", "ell", "phi", "varphi", "psi", "Phi", "Psi", "Gamma"}
ITERATES = (*"wxyzuvgWXNL", "theta", "ell")  # of which a superscript t is a time, and no power
COUNTERS = (*INDEX_LETTERS, *"TNKd")
PLACES = (*"ijnuvabe",)  # in a vector: an index, a vertex, an action or an edge
ORDERS = {"O", "o", "Omega", "Theta"}
