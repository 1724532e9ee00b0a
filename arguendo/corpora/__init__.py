"""Domains: a model, its table and their annotations."""
