"""Long lists of messages, written compactly."""


def listed(text):
    """The messages between bars and line ends."""
    return [message.strip() for message in text.replace("\n", "|").split("|")]
