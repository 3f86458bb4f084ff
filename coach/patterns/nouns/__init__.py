"""Number, quantity and possession."""
