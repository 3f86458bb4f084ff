"""Models: their download, their runtimes and the endpoint client."""
