"""Route each private message, and check and correct the ones that are English practice."""
