"""What is known about words."""
