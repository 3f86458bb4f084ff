"""Mistake patterns for the agreement of a verb with its subject."""
