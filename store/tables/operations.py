"""Counts for the admin."""
