"""The shapes of block matrices and products that a user types in TOML. Nothing is run as Python."""
