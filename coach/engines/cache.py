"""The folder where models live."""

import logging
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from coach.engines.download import download
from coach.engines.integrity import is_intact, seal
from coach.engines.remote_file import RemoteFile

log = logging.getLogger(__name__)

DEFAULT_HUB_URL = "https://huggingface.co"


@dataclass(frozen=True)
class Workshop:
    """Where one entry is made: fetch what it needs, and write the result into `output`."""

    output: Path
    downloads: Path
    hub_url: str
    proxy: str | None

    def fetch(self, url: str, name: str, sha256: str | None = None) -> Path:
        return download(url, self.downloads / name, proxy=self.proxy, sha256=sha256)

    def fetch_from_hub(self, repo: str, name: str, revision: str = "main", sha256: str | None = None) -> Path:
        return self.fetch(self._on_hub(repo, name, revision), f"{repo}/{name}", sha256)

    def open_on_hub(self, repo: str, name: str, revision: str) -> RemoteFile:
        """For a file that is too large to keep beside what is made of it."""
        return RemoteFile(self._on_hub(repo, name, revision), self.proxy)

    def _on_hub(self, repo: str, name: str, revision: str) -> str:
        return f"{self.hub_url.rstrip('/')}/{repo}/resolve/{revision}/{name}"


@dataclass(frozen=True)
class ModelCache:
    root: Path
    hub_url: str = DEFAULT_HUB_URL
    proxy: str | None = None

    def has(self, name: str) -> bool:
        """False also for an entry that has been damaged since it was made."""
        return is_intact(self.root / name)

    def entry(self, name: str, make: Callable[[Workshop], None], *, supersedes: str = "") -> Path:
        """The folder `name`, made first if it is absent or damaged. It enters whole, by rename under a lock.

        Downloads outlive a failure, so that the next try resumes, and are deleted after a success. So are the
        other entries that match the pattern `supersedes`.
        """
        folder = self.root / name
        if self.has(name):
            return folder
        work = self.root / ".work"
        work.mkdir(parents=True, exist_ok=True)
        with FileLock(work / f"{name}.lock"):
            if not self.has(name):
                if folder.exists():
                    log.warning("%s 不完整或已损坏，正在重新准备", folder)
                shop = Workshop(work / name / "output", work / name / "downloads", self.hub_url, self.proxy)
                shutil.rmtree(shop.output, ignore_errors=True)
                shop.output.mkdir(parents=True)
                make(shop)
                seal(shop.output)
                shutil.rmtree(folder, ignore_errors=True)
                shop.output.rename(folder)
                shutil.rmtree(work / name)
                for old in [*self.root.glob(supersedes), *work.glob(supersedes)] if supersedes else ():
                    if old != folder:
                        shutil.rmtree(old, ignore_errors=True)
        return folder
