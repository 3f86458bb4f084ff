import io

from bot.terminal.screen import Screen


def message(message_id, *labels):
    return {
        "message_id": message_id,
        "reply_markup": {"inline_keyboard": [[{"text": label} for label in labels]] * bool(labels)},
    }


def labels(screen):
    return [(button := screen.button(number)) and button.fields["text"] for number in screen.numbers()]


def test_changing_one_messages_buttons_leaves_the_others_their_numbers():
    screen = Screen(io.StringIO())
    screen.message(message(1, "a", "b"), "mark")
    screen.message(message(2, "c"), "question")
    screen.new_turn()
    screen.keyboard(message(1, "✓ a"))
    assert labels(screen) == ["✓ a", None, "c"]
    screen.message(message(3, "d"), "next")
    assert labels(screen) == ["d"]


def test_text_cannot_steer_the_terminal():
    out = io.StringIO()
    Screen(out).message(message(1), "<b>a</b> &lt;i&gt; \x1b[2J<tg-spoiler>b</tg-spoiler>")
    assert out.getvalue().strip() == "a <i> [2J〔b〕"
