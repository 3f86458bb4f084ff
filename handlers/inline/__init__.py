"""Inline mode: `@bot text` in any chat."""
