"""Exercises for ear and mouth: /listen, /shadow and /mock. See docs/voice.md."""
