"""Builds the grid network for a target, and encloses its true error in ball arithmetic."""
