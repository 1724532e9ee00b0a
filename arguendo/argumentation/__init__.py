"""Dung frameworks, solved by clingo."""
