"""The functions and lemmas that the tactics rely on. They are derived like any other lemma.

Public are the modules `reals`, `powers`, `sums`, `extremes` and `vectors`, and the names in their
`__all__`.
"""
