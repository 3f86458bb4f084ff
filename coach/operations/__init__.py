"""Administer the bot: access, statistics, housekeeping, erasing and restoring."""
