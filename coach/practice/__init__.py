"""Where a message goes, and the gate that practice passes through."""
