"""Verbs that agree with their subjects."""
