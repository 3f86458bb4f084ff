"""Mistake patterns for "a", "an" and "the"."""
