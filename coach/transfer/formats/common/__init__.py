"""What the readers of card files share."""
