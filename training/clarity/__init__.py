"""Training the clarity head. See training/README.md."""
