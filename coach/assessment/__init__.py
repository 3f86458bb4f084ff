"""What a message shows: its scores, its words and its level."""
