"""A typed reader of LaTeX mathematics. It consumes every token, or refuses and says where.

tokens -> spellings -> sentences (syntax) -> formulas (typed nodes) -> claims -> terms, printing

Formulas are typed in layers: operations, symbols, keeping, calls, products, values.
"""
