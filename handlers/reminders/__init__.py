"""The daily reminder and the time zone."""
