"""Prepositions that are wrong, missing or extra."""
