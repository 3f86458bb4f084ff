"""The durable inbox: an update is committed before Telegram is told that it arrived."""
