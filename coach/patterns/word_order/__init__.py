"""Mistake patterns for where adverbs and phrases stand."""
