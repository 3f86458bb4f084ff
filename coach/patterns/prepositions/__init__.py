"""Mistake patterns for prepositions that are wrong, missing or extra."""
