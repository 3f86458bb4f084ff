"""Lessons: asked for by a question, or by 为什么 under a correction."""
