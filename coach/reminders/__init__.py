"""The daily reminder."""
