"""The choice and form of single words."""
