"""Argue with a machine-learning decision, and win where you are right."""
