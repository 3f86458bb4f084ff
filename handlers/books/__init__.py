"""Word books."""
