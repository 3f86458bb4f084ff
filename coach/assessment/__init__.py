"""Assess a learner's message: its scores, the vocabulary that it uses, and its CEFR level."""
