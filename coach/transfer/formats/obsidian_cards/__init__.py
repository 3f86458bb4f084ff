"""The flashcards of Obsidian's Spaced Repetition plugin."""
