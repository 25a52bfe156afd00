"""Proves or refutes a typed inequality. docs/prove.md says which of these modules are trusted."""
