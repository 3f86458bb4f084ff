"""Mistake patterns for spelling, capitals, punctuation and register."""
