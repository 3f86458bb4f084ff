"""Commands for the bot's admins."""
