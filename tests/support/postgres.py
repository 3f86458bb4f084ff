"""A throwaway PostgreSQL on loopback, where its programs are installed."""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest

_names = itertools.count()


@pytest.fixture(scope="session")
def postgres_server():
    initdb = max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None) or shutil.which("initdb")
    if initdb is None:
        pytest.skip("PostgreSQL is not installed")
    pytest.importorskip("asyncpg")
    user = "nobody" if os.geteuid() == 0 else None  # it will not run as root
    with tempfile.TemporaryDirectory() as folder, socket.socket() as probe:
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [Path(initdb).resolve().with_name(program), *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        probe.bind(("127.0.0.1", 0))
        port = str(probe.getsockname()[1])
        probe.close()
        run("initdb", "-D", "data", "-U", "peilian", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        run("pg_ctl", "-D", "data", "-l", "log", "-w", "-o", f"-h 127.0.0.1 -p {port} -k {folder} -F", "start")

        def new_database():
            name = f"test_{next(_names)}"
            run("createdb", "-h", "127.0.0.1", "-p", port, "-U", "peilian", name)
            return f"postgres://peilian@127.0.0.1:{port}/{name}"

        yield new_database
        run("pg_ctl", "-D", "data", "-m", "immediate", "stop")


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request):
    """The setting's value: None is SQLite."""
    return request.getfixturevalue("postgres_server")() if request.param == "postgresql" else None
