"""Names the mistake pattern of an edit, and gives its reason."""
