"""Mistake patterns for the form of a pronoun, and for what it stands for."""
