"""Spelling, capitals, punctuation and register."""
