"""Word lists in JSON, as typing games and dictionaries publish them."""
