"""The Telegram handlers: a folder for each feature, with its routes, Chinese wording and keyboards."""
