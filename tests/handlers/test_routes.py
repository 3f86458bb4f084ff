import pytest

from handlers.kit.routes import Routes, all_routes, joined


async def handler(update, context, value): ...


@pytest.mark.parametrize("kind", ["buttons", "buttons_with_toast"])
def test_a_repeated_button_name_is_an_error(kind):
    with pytest.raises(ValueError, match="save"):
        joined([Routes(buttons={"save": handler}), Routes(**{kind: {"save": handler}})])


def test_every_menu_line_has_a_command():
    routes = all_routes()
    assert {item.name for item in routes.menu} <= routes.commands.keys()
