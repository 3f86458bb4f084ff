"""Exercises: /listen, /shadow and /mock (docs/exercises.md), and /translate (docs/writing.md)."""
