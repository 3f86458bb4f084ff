"""How the tagger's weights are made."""
