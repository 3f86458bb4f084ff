"""A throwaway PostgreSQL on loopback. `pytest --postgres` says how far the tests go with it."""

import itertools
import os
import shutil
import subprocess
import tempfile
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.support.harness import Harness
from tests.support.loopback import free_port

_KEPT_DATABASES = 8
_MEMORY = Path("/dev/shm")


def pytest_addoption(parser):
    parser.addoption(
        "--postgres",
        choices=["if-installed", "required", "always"],
        default="if-installed",
        help="required: fail rather than skip without it; always: also run only the `bot` tests, and on PostgreSQL",
    )


def pytest_collection_modifyitems(config, items):
    if config.getoption("postgres") == "always":
        items[:] = [item for item in items if "bot" in item.fixturenames and "database_url" not in item.fixturenames]


def programs_folder():
    initdb = max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None) or shutil.which("initdb")
    return initdb and Path(initdb).resolve().parent


class PostgresServer:
    """Calling it gives the address of a new, empty database."""

    def __enter__(self):
        self._folder = tempfile.mkdtemp(
            dir=_MEMORY if _MEMORY.is_dir() and shutil.disk_usage(_MEMORY).free > 1e9 else None
        )
        self._user = "nobody" if os.geteuid() == 0 else None  # it will not run as root
        self._names = itertools.count()
        if self._user:
            shutil.chown(self._folder, self._user)
        self._port = str(free_port())
        self._run("initdb", "-D", "data", "-U", "peilian", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        self._run("pg_ctl", "-D", "data", "-m", "immediate", "stop")
        shutil.rmtree(self._folder)

    def __call__(self):
        number = next(self._names)
        name = f"test_{number}"
        if number >= _KEPT_DATABASES:  # each takes 8 MB
            self._ask("dropdb", "--force", f"test_{number - _KEPT_DATABASES}")
        self._ask("createdb", name)
        return f"postgres://peilian@127.0.0.1:{self._port}/{name}"

    def advisory_locks(self, url):
        query = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND granted"
        return int(self._run("psql", "-XAtc", query, url))

    def start(self):
        options = f"-h 127.0.0.1 -p {self._port} -k {self._folder} -F"
        self._run("pg_ctl", "-D", "data", "-l", "log", "-w", "-o", options, "start")

    def stop(self):
        self._run("pg_ctl", "-D", "data", "-m", "fast", "-w", "stop")

    def _ask(self, program, *arguments):
        self._run(program, "-h", "127.0.0.1", "-p", self._port, "-U", "peilian", *arguments)

    def _run(self, program, *arguments):
        command = [programs_folder() / program, *arguments]
        return subprocess.run(command, user=self._user, cwd=self._folder, check=True, stdout=subprocess.PIPE).stdout


@pytest.fixture(scope="session")
def postgres_server(pytestconfig):
    if not (programs_folder() and find_spec("asyncpg")):
        give_up = pytest.skip if pytestconfig.getoption("postgres") == "if-installed" else pytest.fail
        give_up("PostgreSQL or asyncpg is not installed")
    with PostgresServer() as server:
        yield server


@pytest.fixture
def pooled_url(postgres_server, pytestconfig, tmp_path):
    """The address of a new database behind PgBouncer, which gives each transaction any of four sessions."""
    program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")
    if not program:
        (pytest.skip if pytestconfig.getoption("postgres") == "if-installed" else pytest.fail)("no PgBouncer")
    direct, port, settings = urlsplit(postgres_server()), free_port(), tmp_path / "pgbouncer.ini"
    settings.write_text(
        f"[databases]\npooled = host=127.0.0.1 port={direct.port} dbname={direct.path[1:]} user=peilian\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n"
        "pool_mode = transaction\ndefault_pool_size = 4\nlog_connections = 0\nlog_disconnections = 0\n"
    )
    as_nobody = ["--user", "nobody"] if os.geteuid() == 0 else []
    with subprocess.Popen([program, *as_nobody, settings], stderr=subprocess.PIPE, text=True) as pooler:
        try:
            assert any("process up" in line for line in pooler.stderr)
            yield f"postgres://peilian@127.0.0.1:{port}/pooled"
        finally:
            pooler.kill()


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request):
    """The setting's value: None is SQLite."""
    return request.getfixturevalue("postgres_server")() if request.param == "postgresql" else None


@pytest.fixture(autouse=True)
def _bot_on_postgres(request, monkeypatch):
    if request.config.getoption("postgres") == "always":
        monkeypatch.setattr(Harness, "database_url", request.getfixturevalue("postgres_server")())
