"""The form of a pronoun, and what it stands for."""
