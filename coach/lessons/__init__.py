"""Written lessons on grammar and confusable words, and finding the one that a question asks for."""
