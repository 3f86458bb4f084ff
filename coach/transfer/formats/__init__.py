"""The readers and writers, with a folder for each file format."""
