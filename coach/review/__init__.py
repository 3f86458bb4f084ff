"""Spaced review: when a card is due, what to ask about it, and how to mark the answer."""
