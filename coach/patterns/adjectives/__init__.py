"""Mistake patterns for adjectives, adverbs and their forms."""
