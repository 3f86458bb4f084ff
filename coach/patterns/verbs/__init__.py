"""Verb forms, auxiliaries and negation."""
