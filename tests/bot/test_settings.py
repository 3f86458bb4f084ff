import re

import pytest

from bot.settings import Settings, ignored_settings, load_settings
from domain.errors import SetupError
from tests.support.process import ROOT

ENV = "# 设置\r\n\r\nexport PEILIAN_BOT_TOKEN = '12:abc'\r\n"
ENV += "PEILIAN_ALLOWED_USERS=1，@Li_Lei  # 我\r\nPEILIAN_LLM_MODEL=\r\n"


@pytest.fixture
def env_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / ".env"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_env_is_read_however_it_was_saved(env_file, encoding):
    env_file.write_bytes(ENV.encode(encoding))
    settings = load_settings()
    assert settings.bot_token.get_secret_value() == "12:abc"
    assert (settings.allowed_users, settings.llm_model) == ({"1", "@li_lei"}, None)


@pytest.mark.parametrize(
    ("line", "mention"),
    [
        ("PEILIAN_BOT_TOKEN=not a secret token", "PEILIAN_BOT_TOKEN"),
        ("PEILIAN_ALLOWED_USERS=li_lei", "PEILIAN_ALLOWED_USERS"),
        ("PEILIAN_ALLOWED_USERS=,", "PEILIAN_ALLOWED_USERS"),
        ("PEILIAN_ALLOWED_USERS＝1", "第 2 行"),
        ("PEILIAN_ALLOWED_USERS: 1", "第 2 行"),
        ('PEILIAN_ALLOWED_USERS="1', "第 2 行"),
        ("ALLOWED_USERS=1", "PEILIAN_ALLOWED_USERS"),
        ("daily_llm_calls=10", "PEILIAN_DAILY_LLM_CALLS"),
        ("PEILIAN_OPEN_TO_ALL=maybe", "true 或 false"),
        ("PEILIAN_WEBHOOK_URL=http://bot.example/hook", "https://"),
        ("PEILIAN_WEBHOOK_URL=https://bot.example:8080/hook", "8443"),
        ("PEILIAN_DAILY_LLM_CALLS=-1", "PEILIAN_DAILY_LLM_CALLS"),
        ("PEILIAN_LLM_USES=chat,sing", "PEILIAN_LLM_USES"),
        ("PEILIAN_LLM_EXTRA_BODY={", "PEILIAN_LLM_EXTRA_BODY"),
        ("PEILIAN_LLM_API_KEY=sk-secret", "PEILIAN_LLM_BASE_URL"),
        ("PEILIAN_LLM_BASE_URL=http://127.0.0.1/v1", "PEILIAN_LLM_MODEL"),
        ("PEILIAN_PROXY_URL=127.0.0.1:7890", "PEILIAN_PROXY_URL"),
        ("PEILIAN_PROXY_URL=http://me:secret@127.0.0.1:port", "PEILIAN_PROXY_URL"),
        ("DATABASE_URL=mysql://me:secret@127.0.0.1/db", "DATABASE_URL"),
        ("PEILIAN_ADMIN_USERS=1,@li_lei", "PEILIAN_ADMIN_USERS"),
        ("PEILIAN_WEBHOOK_URL=bot.example/hook", "PEILIAN_WEBHOOK_URL"),
        ("PEILIAN_WEBHOOK_SECRET=a secret", "PEILIAN_WEBHOOK_SECRET"),
        ("PORT=eighty", "设置 PORT"),
        ("PEILIAN_SMALL_HOST=maybe", "true 或 false"),
        ("PEILIAN_TIMEZONE=../etc", "PEILIAN_TIMEZONE"),
    ],
)
def test_a_bad_setting_is_named_and_its_value_is_not(env_file, line, mention):
    env_file.write_text(f"\n{line}\n")
    with pytest.raises(SetupError) as raised:
        load_settings()
    assert mention in str(raised.value) and "secret" not in str(raised.value) and "\n" not in str(raised.value)


def test_a_name_that_may_be_another_programs_is_only_pointed_out(env_file, monkeypatch):
    env_file.write_text("BOT_TOKEN=12:abc\nDATABASE_URL=\nADMIN_USERS=1\nPEILIAN_ADMIN_USERS=2\nEDITOR=vi\n")
    monkeypatch.setenv("ALLOWED_USERS", "1")
    assert load_settings().bot_token is None
    assert [re.findall(r"PEILIAN_[A-Z_]+", warning) for warning in ignored_settings()] == [
        ["PEILIAN_ALLOWED_USERS"],
        ["PEILIAN_BOT_TOKEN"],
    ]


def test_the_example_lists_every_setting_and_changes_none(env_file):
    example = (ROOT / ".env.example").read_text()
    listed = {name.lower() for name in re.findall(r"^(?:# )?(?:PEILIAN_)?([A-Z_]+)=", example, re.MULTILINE)}
    assert listed == set(Settings.model_fields)
    env_file.write_text(example)
    assert load_settings() == Settings()
