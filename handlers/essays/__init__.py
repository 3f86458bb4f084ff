"""/essay."""
