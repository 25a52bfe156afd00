"""Terms as numbers: mpmath for evidence, and Arb for whatever is certified."""
