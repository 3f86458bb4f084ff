"""Decide when each card is due for review, and how many new cards a day brings."""
