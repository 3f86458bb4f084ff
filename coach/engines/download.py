"""One resumable download, with its size and a progress bar on stderr."""

import hashlib
import shutil
from pathlib import Path

import httpx
from tqdm import tqdm

from domain.errors import SetupError

_ATTEMPTS = 3
_TIMEOUT = httpx.Timeout(300, connect=20)  # a mirror may fetch a large file before its first byte


def download(url: str, target: Path, *, proxy: str | None = None, sha256: str | None = None) -> Path:
    """Fetch `url` to `target`, going on from where an earlier try stopped. `target` appears only when whole."""
    if target.exists():
        return target
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(target.name + ".part")
    for attempts_left in reversed(range(_ATTEMPTS)):
        try:
            _append_rest(url, partial, proxy)
            break
        except httpx.HTTPStatusError as error:
            raise _failed(target, f"服务器返回 {error.response.status_code}") from error
        except httpx.HTTPError as error:
            if not attempts_left:
                raise _failed(target, type(error).__name__) from error
    if sha256 and _digest(partial) != sha256:
        partial.unlink()
        raise _failed(target, "校验和不符，已删除")
    return partial.replace(target)


def _append_rest(url: str, partial: Path, proxy: str | None) -> None:
    have = partial.stat().st_size if partial.exists() else 0
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={have}-"} if have else {})
    with httpx.stream("GET", url, headers=headers, proxy=proxy, follow_redirects=True, timeout=_TIMEOUT) as response:
        if have and response.status_code == httpx.codes.REQUESTED_RANGE_NOT_SATISFIABLE:
            partial.unlink()
            _append_rest(url, partial, proxy)
            return
        response.raise_for_status()
        if response.status_code != httpx.codes.PARTIAL_CONTENT:
            have = 0
        to_come = int(response.headers.get("Content-Length", 0))
        if to_come > shutil.disk_usage(partial.parent).free:
            raise SetupError(f"磁盘空间不够（还需 {to_come / 1e9:.1f} GB）：请清理磁盘，或改设 PEILIAN_CACHE_DIR。")
        total = have + to_come if to_come else None
        bar = tqdm(desc=f"下载 {partial.stem}", total=total, initial=have, unit="B", unit_scale=True)
        with bar, partial.open("ab" if have else "wb") as file:
            for chunk in response.iter_bytes():
                bar.update(file.write(chunk))


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _failed(target: Path, why: str) -> SetupError:
    return SetupError(
        f"下载 {target.name} 失败（{why}）：请检查网络和名称，或设置 PEILIAN_PROXY_URL、HF_ENDPOINT（镜像），"
        "再运行 peilian setup 接着下载。"
    )
