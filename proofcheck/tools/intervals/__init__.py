"""Rigorous bounds of a typed expression on a box: its values, its slopes and its domain.

Every bound holds at any precision of Arb; the caller sets one with `flint.ctx.workprec`.
"""
