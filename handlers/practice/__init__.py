"""English through the gate: corrections, scores and strictness."""
