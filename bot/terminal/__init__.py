"""`peilian chat`: the same handlers, with a terminal where Telegram would be."""
