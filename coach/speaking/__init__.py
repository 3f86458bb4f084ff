"""Speaking practice: reports, focus and the trend."""
