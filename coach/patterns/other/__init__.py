"""A catch-all pattern for each category, for a mistake that has no closer name."""
