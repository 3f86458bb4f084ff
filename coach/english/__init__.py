"""English grammar as the rules see it: word classes, subjects, verbs and clauses."""
