"""When a card is due."""
