"""Calibration of the CEFR estimate."""
