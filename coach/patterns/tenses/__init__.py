"""Mistake patterns for tense and aspect."""
