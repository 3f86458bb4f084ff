import tempfile
from pathlib import Path

from domain.errors import SetupError


def writable_folder(folder: Path, setting: str) -> Path:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise SetupError(
            f"无法写入文件夹 {folder}（{error.strerror}）：请修改它的权限，或把 PEILIAN_{setting} 设为可写的文件夹。"
        ) from error
    return folder
