"""Telegram in and out: one thin module a feature, with its Chinese wording and keyboards."""
