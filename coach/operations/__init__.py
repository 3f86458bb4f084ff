"""Running the bot: its figures, housekeeping, erasing and restoring."""
