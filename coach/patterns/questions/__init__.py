"""Direct and indirect questions."""
