"""Oral-English-Practice's data folder and reports."""
