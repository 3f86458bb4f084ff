"""Exercises: dictation (/listen), shadowing (/shadow), translation (/translate) and mock tests (/mock)."""
