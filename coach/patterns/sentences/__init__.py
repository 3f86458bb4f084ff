"""Mistake patterns for how clauses are built and joined."""
