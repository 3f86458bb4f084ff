"""Kindle's vocab.db."""
