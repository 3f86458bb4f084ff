from telegram import Update

Lane = tuple[int, int]


def key_of(update: Update) -> str:
    """Update ids are unique only for one bot, and the terminal counts as another."""
    return f"{update.get_bot().id}:{update.update_id}"


def lane_of(update: Update) -> Lane:
    """Order is kept for each chat and sender."""
    chat, user = update.effective_chat, update.effective_user
    return chat.id if chat else 0, user.id if user else 0


def is_private(update: Update) -> bool:
    chat, sender = lane_of(update)
    return chat == sender != 0
