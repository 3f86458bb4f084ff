"""Plain text: its language, words, differences and dates."""
