"""Mistake patterns for number, quantity and possession."""
