class SetupError(Exception):
    """Something that whoever runs the bot must mend. The message is one Chinese line that says how."""
