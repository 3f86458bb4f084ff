"""/start and /settings."""
