"""How clearly a known sentence was said, judged from the sound. See docs/exercises.md."""
