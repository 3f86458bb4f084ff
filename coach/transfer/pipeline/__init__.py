"""The steps of an import and of an export, whatever the format."""
