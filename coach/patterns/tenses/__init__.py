"""Tense and aspect."""
