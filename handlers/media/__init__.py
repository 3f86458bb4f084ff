"""Voice notes and screenshots."""
