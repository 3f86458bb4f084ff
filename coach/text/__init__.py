"""Helpers for plain text: its language, words, differences and dates."""
