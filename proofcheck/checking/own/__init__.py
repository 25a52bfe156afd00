"""An author's own lemma files: which they are, how they are imported, and what they declare."""
