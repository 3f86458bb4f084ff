"""Settings, from the environment and `.env`. Every one is explained in `.env.example`."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import platformdirs
from pydantic import AliasChoices, BeforeValidator, Field, PositiveInt, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict, SettingsError

from bot.env_file import ENV_FILE, checked_encoding, names_in
from bot.proxy_variables import as_socks5
from coach.engines.cache import DEFAULT_HUB_URL
from coach.engines.chat_model import DEFAULT_CHAT_MODEL
from coach.engines.endpoint import CHECK_LIMIT_S, REPLY_LIMIT_S
from coach.engines.metered import Use
from coach.operations.access import AccessRules
from domain.errors import SetupError

PREFIX = "PEILIAN_"
_USER = re.compile(r"-?[0-9]{1,18}|@[a-z0-9_]{3,32}")
_SECRET_FORMS = {"bot_token": r"[0-9]+:[\w-]+", "llm_api_key": r"[!-~]+", "webhook_secret": r"[\w-]{1,256}"}
# To ignore one of these for want of its prefix would let in more people, or cost more, than the owner meant.
_GUARDS = ("ALLOWED_USERS", "ADMIN_USERS", "DAILY_LLM_CALLS", "DAILY_LLM_CALLS_TOTAL", "MESSAGES_PER_MINUTE")
_WEBHOOK_PORTS = (None, 443, 80, 88, 8443)
_TELEGRAM = "https://api.telegram.org"
_EXPECTED = {
    "bot_token": "应是 @BotFather 给的令牌，形如 123456:ABC-DEF…",
    "bot_api_url": "应是以 http:// 或 https:// 开头的地址",
    "llm_base_url": "应是以 http:// 或 https:// 开头的地址",
    "hf_endpoint": "应是以 http:// 或 https:// 开头的地址",
    "proxy_url": "应形如 http://127.0.0.1:7890 或 socks5://127.0.0.1:1080",
    "database_url": "应形如 postgresql://用户:密码@主机/库名",
    "llm_api_key": "只能含英文字母、数字和符号，不能有空格",
    "llm_uses": "应是 chat、check、cards 中的一个或几个，用逗号分隔",
    "llm_extra_body": '应是一个 JSON 对象，如 {"enable_thinking": false}',
    **dict.fromkeys(("llm_check_seconds", "llm_reply_seconds"), "应是大于 0、不超过 600 的秒数"),
    "allowed_users": "应是数字 ID、@用户名或群 ID，用逗号分隔",
    "admin_users": "应是数字 ID，用逗号分隔（@用户名可以转让，所以不行）",
    "webhook_url": "应是以 https:// 开头的地址，端口只能是 443、80、88 或 8443",
    "webhook_secret": "只能含英文字母、数字、_ 和 -，最长 256 位",
    "port": "应是 1 到 65535 之间的端口号",
    **dict.fromkeys(("small_host", "open_to_all", "data_may_be_lost"), "应是 true 或 false"),
    "timezone": "应是 Asia/Shanghai 这样的时区名",
    "log_level": "应是 DEBUG、INFO、WARNING 或 ERROR",
}


def _listed(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    entries = re.findall(r"[^\s,，、;；\[\]\"']+", value.lower())
    _require(entries or not value.strip())
    return entries


Cap = Annotated[int, Field(ge=0)]
Seconds = Annotated[float, Field(gt=0, le=600)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX, env_ignore_empty=True, extra="ignore", str_strip_whitespace=True, populate_by_name=True
    )

    bot_token: SecretStr | None = None
    bot_api_url: str = _TELEGRAM
    proxy_url: str | None = Field(None, repr=False)
    data_dir: Path = Field(default_factory=lambda: platformdirs.user_data_path("peilian"))
    cache_dir: Path = Field(default_factory=lambda: platformdirs.user_cache_path("peilian"))
    database_url: str | None = Field(
        None, validation_alias=AliasChoices(f"{PREFIX}DATABASE_URL", "DATABASE_URL"), repr=False
    )
    data_may_be_lost: bool = False
    hf_endpoint: str = Field(DEFAULT_HUB_URL, validation_alias="HF_ENDPOINT")
    llm_base_url: str | None = None
    llm_api_key: SecretStr | None = None
    llm_model: str | None = None
    llm_uses: Annotated[frozenset[Use], NoDecode, BeforeValidator(_listed)] = frozenset(Use)
    llm_extra_body: dict[str, Any] = {}
    llm_check_seconds: Seconds = CHECK_LIMIT_S
    llm_reply_seconds: Seconds = REPLY_LIMIT_S
    chat_model: str = DEFAULT_CHAT_MODEL
    speech_model: str = "openai/whisper-small"
    small_host: bool = False
    ecdict: str = "download"
    allowed_users: Annotated[frozenset[str], NoDecode, BeforeValidator(_listed)] = frozenset()
    open_to_all: bool = False
    admin_users: Annotated[frozenset[PositiveInt], NoDecode, BeforeValidator(_listed)] = frozenset()
    webhook_url: str | None = None
    webhook_secret: SecretStr | None = None
    listen_address: str = "0.0.0.0"
    port: int | None = Field(None, validation_alias="PORT", gt=0, lt=65536)
    daily_llm_calls: Cap = 300
    daily_llm_calls_total: Cap = 5000
    messages_per_minute: Cap = 30
    timezone: str = "Asia/Shanghai"
    log_level: Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)] = "INFO"

    @property
    def endpoint_uses(self) -> frozenset[Use]:
        return self.llm_uses if self.llm_base_url else frozenset()

    @property
    def access_rules(self) -> AccessRules:
        return AccessRules(self.allowed_users, self.admin_users, self.open_to_all)

    def secrets(self) -> list[str]:
        hidden = [key.get_secret_value() for key in (self.bot_token, self.llm_api_key, self.webhook_secret) if key]
        passwords = [urlsplit(url).password for url in (self.proxy_url, self.database_url, self.llm_base_url) if url]
        return [secret for secret in (*hidden, *passwords) if secret]

    @field_validator(*_SECRET_FORMS)
    @classmethod
    def _well_formed_secret(cls, secret: SecretStr | None, info: Any) -> SecretStr | None:
        _require(secret is None or re.fullmatch(_SECRET_FORMS[info.field_name], secret.get_secret_value(), re.ASCII))
        return secret

    @field_validator("bot_api_url", "llm_base_url", "hf_endpoint", "proxy_url", "database_url", "webhook_url")
    @classmethod
    def _well_formed_url(cls, url: str | None, info: Any) -> str | None:
        if url is None:
            return None
        schemes = {"proxy_url": r"https?|socks5h?", "database_url": r"postgres(ql)?(\+asyncpg)?"}
        url = as_socks5(url)
        parts = urlsplit(url)
        _require(re.fullmatch(schemes.get(info.field_name, "https?"), parts.scheme) and parts.port != 0)
        _require((parts.hostname or info.field_name == "database_url") and not re.search(r"\s", url))
        return url if info.field_name == "webhook_url" else url.rstrip("/").removesuffix("/chat/completions")

    @field_validator("allowed_users")
    @classmethod
    def _well_formed_users(cls, users: frozenset[str]) -> frozenset[str]:
        _require(all(_USER.fullmatch(user) for user in users))
        return users

    @field_validator("timezone")
    @classmethod
    def _known_zone(cls, name: str) -> str:
        try:
            return ZoneInfo(name).key
        except (ZoneInfoNotFoundError, OSError):
            raise ValueError from None

    @field_validator("data_dir", "cache_dir")
    @classmethod
    def _expanded(cls, path: Path) -> Path:
        return Path(os.path.expanduser(path)).absolute()  # noqa: PTH111  (Path's own raises on an unknown user)


def load_settings() -> Settings:
    try:
        settings = Settings(_env_file=ENV_FILE, _env_file_encoding=checked_encoding())
    except ValidationError as error:
        raise _bad_setting(str(error.errors()[0]["loc"][0])) from None
    except SettingsError:
        raise _bad_setting("llm_extra_body") from None
    if unprefixed := [name for name in _unprefixed(names_in()) if name in _GUARDS]:
        raise SetupError(f".env 里的 {unprefixed[0]} 少了前缀，不会生效：请写成 {PREFIX}{unprefixed[0]}。")
    if settings.webhook_url and settings.bot_api_url == _TELEGRAM:  # a Bot API server of one's own takes any
        webhook = urlsplit(settings.webhook_url)
        if webhook.scheme != "https" or webhook.port not in _WEBHOOK_PORTS:
            raise _bad_setting("webhook_url")
    if (settings.llm_api_key or settings.llm_model) and not settings.llm_base_url:
        raise SetupError(f"还缺 {PREFIX}LLM_BASE_URL：请填模型接口的地址，如 https://api.deepseek.com/v1。")
    if settings.llm_base_url and not settings.llm_model:
        raise SetupError(
            f"还缺 {PREFIX}LLM_MODEL：请填这个接口上的模型名。不确定就先随便填一个，peilian doctor 会列出可用的。"
        )
    return settings


def ignored_settings() -> list[str]:
    """A warning for each name that looks like a setting and has no effect."""
    known = {f"{PREFIX}{name}".upper() for name in Settings.model_fields}
    unknown = sorted(name for name in _given() - known if name.startswith(PREFIX))
    unprefixed = _unprefixed([*names_in(), *(name for name in _GUARDS if name in os.environ)])
    return [
        *(f"不认识的设置，已忽略：{name}。名称见 .env.example。" for name in unknown),
        *(f"{name} 少了前缀，已忽略：是给陪练的话，请写成 {PREFIX}{name}。" for name in unprefixed),
    ]


def _given() -> set[str]:
    return {name.upper() for name in (*os.environ, *names_in())}


def _unprefixed(names: Iterable[str]) -> list[str]:
    """Those of the names that would be settings with the prefix, and are not also given with it."""
    prefixed = {name.upper() for name, field in Settings.model_fields.items() if not field.validation_alias}
    given = _given()
    return sorted(name for name in prefixed & {name.upper() for name in names} if f"{PREFIX}{name}" not in given)


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


def _bad_setting(name: str) -> SetupError:
    """The error for a wrong value, which is not repeated, for it may be a secret."""
    field = name.lower().removeprefix(PREFIX.lower())
    shown = name if name.isupper() else f"{PREFIX}{name}".upper()
    return SetupError(f"设置 {shown} 不对：{_EXPECTED.get(field, '应是 0 或正整数')}。请在 .env 或环境变量里修改。")
