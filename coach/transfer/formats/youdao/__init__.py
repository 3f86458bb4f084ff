"""Youdao's XML word book."""
