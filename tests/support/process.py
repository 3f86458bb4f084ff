"""The `peilian` command as a child process."""

import os
import subprocess
import sys
from pathlib import Path

from coach.engines.chat_model import SMALL_CHAT_MODEL

ROOT = Path(__file__).parents[2]


class Peilian:
    def __init__(self, folder, cache):
        self.folder = folder
        self.settings = {"DATA_DIR": folder / "data", "CACHE_DIR": cache.root, "CHAT_MODEL": SMALL_CHAT_MODEL}
        self.settings["OPEN_TO_ALL"] = "true"

    def run(self, *arguments, stdin="", environment=None, prelude="", **settings):
        """`prelude` is Python that the child runs first."""
        stdin = stdin.encode() if isinstance(stdin, str) else stdin
        options = self._options(arguments, settings, environment or {}, prelude)
        done = subprocess.run(**options, input=stdin, capture_output=True, timeout=900, check=False)
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        return done

    def start(self, environment=None, **settings):
        with (self.folder / "log.txt").open("ab") as log:
            options = self._options((), settings, environment or {})
            return subprocess.Popen(**options, stdin=subprocess.DEVNULL, stdout=log, stderr=log)

    @property
    def log(self):
        return (self.folder / "log.txt").read_text()

    def _options(self, arguments, settings, environment, prelude=""):
        program = f"{prelude}\nimport sys, bot.cli; sys.exit(bot.cli.main())"
        ours = {f"PEILIAN_{name}": str(value) for name, value in (self.settings | settings).items()}
        return {
            "args": [sys.executable, "-c", program, *map(str, arguments)],
            "env": os.environ | ours | {"PORT": "", "PYTHONPATH": str(ROOT)} | environment,
            "cwd": self.folder,
        }
