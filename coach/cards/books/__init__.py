"""Studying a whole word book. Its words become cards only as they are taught, so choosing one makes no pile."""
