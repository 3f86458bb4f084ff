"""/help, /privacy, and questions about the bot."""
