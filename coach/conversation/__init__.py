"""Replies, their level, and things to talk about."""
