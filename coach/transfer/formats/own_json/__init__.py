"""Our own JSON export."""
