"""Checking the learner's English: corrections, scores and strictness."""
