"""Turning the PostgreSQL address that a host hands out into arguments for asyncpg."""

import ssl
from pathlib import Path
from typing import Any

from sqlalchemy import URL

from domain.errors import SetupError

_CONNECT_TIMEOUT_S = 10
_FILES = ("sslrootcert", "sslcert", "sslkey", "sslcrl")
# What asyncpg reads from an address. It would send any other parameter to the server, which refuses those it does not
# know, so the rest are dropped: libpq's `channel_binding` and `keepalives`, hosts' `pgbouncer` and `supa`, and so on.
_UNDERSTOOD = {
    *_FILES,
    *"host port dbname user password passfile service target_session_attrs krbsrvname gsslib".split(),
    *"sslmode sslnegotiation sslpassword ssl_min_protocol_version ssl_max_protocol_version".split(),
    *("application_name", "options"),  # these two are for the server
}
_SSL_MODES = {"true": "require", "1": "require", "no-verify": "require", "false": "disable", "0": "disable"}


def connect_arguments(url: URL) -> dict[str, Any]:
    given = {name: values[-1] for name, values in url.normalized_query.items()}
    timeout = given.get("connect_timeout", "")
    arguments: dict[str, Any] = {
        "timeout": (timeout.isdecimal() and int(timeout)) or _CONNECT_TIMEOUT_S,
        # Statements have no names and are not kept: behind a transaction pooler, each transaction has another session.
        "statement_cache_size": 0,
        "prepared_statement_cache_size": 0,
        "prepared_statement_name_func": str,
    }
    if mode := given.get("sslmode") or given.get("ssl"):
        given["sslmode"] = _SSL_MODES.get(mode, mode)
    if given.get("sslrootcert") == "system":
        del given["sslrootcert"]
        arguments["ssl"] = ssl.create_default_context()
    if given.get("schema", "public") != "public":
        arguments["server_settings"] = {"search_path": given["schema"]}
    for name in _FILES:
        if name in given and not Path(given[name]).is_file():
            raise SetupError(f"找不到数据库地址里 {name} 指的文件 {given[name]}：请把证书放到那里，或改正这个路径。")
    understood = {name: value for name, value in given.items() if name in _UNDERSTOOD}
    address = url.set(drivername="postgresql", query=understood)
    return arguments | {"dsn": address.render_as_string(hide_password=False)}
