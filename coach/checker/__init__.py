"""Finding mistakes, and deciding which of them stop the conversation."""
