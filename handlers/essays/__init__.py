"""/essay: writing tasks and their marking."""
