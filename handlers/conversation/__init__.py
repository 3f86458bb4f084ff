"""The coach's replies, their level and their topics."""
