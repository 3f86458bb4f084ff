"""Putting the system's proxy variables into the forms that httpx takes. It raises on any other, even unused."""

import logging
import os
import re

log = logging.getLogger(__name__)

_USABLE = ("http", "https", "socks5", "socks5h")


def as_socks5(url: str) -> str:
    """GNOME and Clash Verge write `socks://`."""
    return re.sub(r"(?i)^socks://", "socks5://", url)


def mend_proxy_variables() -> None:
    for name, value in list(os.environ.items()):
        if name.lower() in ("all_proxy", "http_proxy", "https_proxy") and "://" in value:
            os.environ[name] = as_socks5(value)
            if os.environ[name].partition("://")[0].lower() not in _USABLE:
                log.warning("已忽略 %s：只支持 http:// 和 socks5:// 代理。", name)
                del os.environ[name]
        elif name.lower() == "no_proxy":
            hosts = (host.strip().strip("[]") for host in value.split(","))
            os.environ[name] = ",".join(host.partition("/")[0] if "::" in host else host for host in hosts)
