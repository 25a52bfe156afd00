"""The partition that a user's affine pieces make of a box. Floats only propose."""
