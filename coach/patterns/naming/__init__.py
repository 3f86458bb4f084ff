"""Naming the pattern of an edit, and giving its reason."""
