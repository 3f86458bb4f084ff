"""A, an and the."""
