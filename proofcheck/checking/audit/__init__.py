"""For a reviewer who trusts none of our code: evidence files, a second solver, and mutants."""
