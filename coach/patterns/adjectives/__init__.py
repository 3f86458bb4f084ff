"""Adjectives, adverbs and their forms."""
