"""Moves in, typed answers out. No English is written here."""
