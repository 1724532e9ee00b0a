"""Linear models: their compiled form, and exact searches over it."""
