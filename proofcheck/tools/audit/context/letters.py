"""What papers usually mean by a letter."""

from ...reading.latex.table import INDEX_LETTERS

SCALAR_LETTERS = {"alpha", "beta", "gamma", "eta", "lambda", "rho", "kappa", "tau", "c", "L"}
SCALAR_LETTERS |= {"epsilon", "varepsilon", *INDEX_LETTERS} - {"r", "s"}
# Before a bracket with more than a name in it these are factors, if no functions elsewhere.
FACTOR_LETTERS = SCALAR_LETTERS - {"ell"} | {"mu", "theta", "delta", *"absyACM"}
SECOND = "∇²"  # it starts the name of a matrix of second derivatives
ROOT = "√G"  # the root of an inner product's Gram matrix
MATRIX_OF = "Matrix"  # the unknown function that A ⊗ B is
EXTREMES = ("max", "min")
FUNCTION_LETTERS = {*"fghF", "ell", "phi", "varphi", "psi", "Phi", "Psi", "Gamma"}
ITERATES = (*"wxyzuvgWXNL", "theta", "ell")  # of which a superscript t is a time, and no power
VECTORS = (*"wxuvpg", "theta", "ell")  # between which a dot is an inner product
RATES = {*SCALAR_LETTERS, *"aqp", "mu", "theta", "delta", "sigma"}  # these have powers
DISTANCES = (*"dDHW", "rho", "sigma", "delta")  # which are often squared
COUNTERS = (*INDEX_LETTERS, *"TNKd")
SIZES = (*"dmnp",)  # below an I, each makes it the identity
ARMS = (*"AIJa",)  # with a time below it, each is the arm that is played then
PLACES = (*"ijnuvabe",)  # in a vector: an index, a vertex, an action or an edge
ORDERS = {"O", "o", "Omega", "Theta"}
