"""/listen, /shadow and /mock."""
