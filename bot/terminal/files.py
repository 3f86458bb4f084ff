"""Files between the disk and the handlers."""

import mimetypes
from pathlib import Path
from typing import Any

_SOUNDS = (".ogg", ".oga", ".opus", ".mp3", ".m4a", ".wav")


class TerminalFiles:
    """Reads the files that the learner sends, and saves those that the bot sends."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._offered: list[Path] = []

    def attachment(self, path: Path) -> dict[str, Any]:
        """The fields of a message that carries this file."""
        file_id = str(len(self._offered))
        fields = {"file_id": file_id, "file_unique_id": file_id, "file_size": path.stat().st_size}
        self._offered.append(path)
        if path.suffix.lower() in _SOUNDS:
            return {"voice": fields | {"duration": 0}}
        return {"document": fields | {"file_name": path.name, "mime_type": mimetypes.guess_type(path.name)[0]}}

    def read(self, file_id: str) -> bytes | None:
        """None for a file of an earlier run."""
        return self._offered[int(file_id)].read_bytes() if int(file_id) < len(self._offered) else None

    def save(self, name: str, content: bytes) -> Path:
        self._folder.mkdir(0o700, parents=True, exist_ok=True)
        target = self._folder / Path(name).name
        target.write_bytes(content)
        return target
