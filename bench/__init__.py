"""Measurements. See docs/benchmarks.md."""

from bot.threads import keep_threads_from_spinning

keep_threads_from_spinning()  # as the command does
