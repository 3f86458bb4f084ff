"""One resumable download, with its size and a progress bar on stderr."""

import hashlib
import shutil
from pathlib import Path

import httpx
from tqdm import tqdm

from coach.engines.fetching import NETWORK_ERRORS, Retries, download_failed, request_from
from domain.errors import SetupError


def download(url: str, target: Path, *, proxy: str | None = None, sha256: str | None = None) -> Path:
    """Fetch `url` to `target`, going on from where an earlier try stopped. `target` appears only when whole."""
    if target.exists():
        return target
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(target.name + ".part")
    retries = Retries(target.name)
    while True:
        try:
            _append_rest(url, partial, proxy, retries)
            break
        except NETWORK_ERRORS as error:
            retries.pause_after(error)
    if sha256 and _digest(partial) != sha256:
        partial.unlink()
        raise download_failed(target.name, "校验和不符，已删除")
    return partial.replace(target)


def _append_rest(url: str, partial: Path, proxy: str | None, retries: Retries) -> None:
    have = partial.stat().st_size if partial.exists() else 0
    with request_from(url, have, proxy) as response:
        if have and response.status_code == httpx.codes.REQUESTED_RANGE_NOT_SATISFIABLE:
            partial.unlink()
            _append_rest(url, partial, proxy, retries)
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
                retries.reached(file.tell())


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
