"""Mistake patterns for verb forms, auxiliaries and negation."""
