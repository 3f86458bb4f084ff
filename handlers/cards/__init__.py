"""Adding, looking up, learning and browsing cards."""
