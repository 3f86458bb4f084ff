"""How clauses are built and joined."""
