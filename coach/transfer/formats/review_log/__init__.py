"""vocabulary-anti-forgetting's log and bank."""
