"""Rounds of review, and the daily sheet."""
