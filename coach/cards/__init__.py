"""Making, finding and changing cards."""
