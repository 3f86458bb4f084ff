"""The services. Nothing here knows Telegram."""
