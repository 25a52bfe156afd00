"""Formulas, numbers and sentences in the LaTeX that both the appendix and the page are set from."""
