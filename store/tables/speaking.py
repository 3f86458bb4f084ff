"""Speaking sessions."""
