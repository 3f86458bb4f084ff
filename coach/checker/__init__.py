"""Finds mistakes, and decides which of them stop the conversation."""
