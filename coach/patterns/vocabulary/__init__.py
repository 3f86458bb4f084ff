"""Mistake patterns for the choice and form of single words."""
