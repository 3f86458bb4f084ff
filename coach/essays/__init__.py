"""Setting and marking essays: /essay. See docs/writing.md."""
