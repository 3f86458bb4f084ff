"""Exercises: /listen, /shadow and /mock (docs/voice.md), and /translate (docs/writing.md)."""
