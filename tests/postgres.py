"""A throwaway PostgreSQL, reached by a socket in its own temporary folder."""

import os
import shutil
import signal
import subprocess
import tempfile
import time
from itertools import count
from pathlib import Path

import psycopg

MISSING = (
    "PostgreSQL's server is missing. Install it (on Debian: apt-get install postgresql), "
    "or run the tests on SQLite alone with --sqlite-only."
)


def _programs():
    if on_path := shutil.which("initdb"):
        return Path(on_path).resolve().parent
    found = sorted(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda p: float(p.parts[4])
    )
    assert found, MISSING
    return found[-1].parent


class Postgres:
    """`durable` makes commits wait for the disk, as they do on a real server."""

    def __init__(self, *, durable=False):
        self.programs = _programs()
        self.durable = durable
        self._numbers = count(1)
        self._process = None

    def __enter__(self):
        # Not pytest's folder: that is closed to other users, and too long for a socket's path.
        self.folder = Path(tempfile.mkdtemp(prefix="golf-pg-"))
        self._as_user = {"cwd": self.folder}
        if os.geteuid() == 0:
            # PostgreSQL refuses to run as root.
            shutil.chown(self.folder, "nobody")
            self._as_user |= {"user": "nobody", "extra_groups": []}
        made = subprocess.run(
            [
                self.programs / "initdb",
                "-Ddata",
                "-Ugolf",
                "-Atrust",
                "-EUTF8",
                "--no-locale",
                "-N",
            ],
            capture_output=True,
            text=True,
            **self._as_user,
        )
        assert made.returncode == 0, made.stderr
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        settings = {"listen_addresses": "", "unix_socket_directories": self.folder}
        settings |= {} if self.durable else {"fsync": "off", "full_page_writes": "off"}
        flags = [f"--{name}={value}" for name, value in settings.items()]
        log = self.folder / "log"
        with log.open("a") as output:
            self._process = subprocess.Popen(
                [self.programs / "postgres", "-D", "data", *flags],
                stdout=output,
                stderr=output,
                **self._as_user,
            )
        deadline = time.monotonic() + 60
        while True:
            try:
                return self.run("SELECT 1")
            except psycopg.OperationalError:
                assert self._process.poll() is None, log.read_text()
                assert time.monotonic() < deadline, log.read_text()
                time.sleep(0.05)

    def stop(self):
        """Stops the server as a crash would, so that its next start recovers from the log."""
        self._process.send_signal(signal.SIGQUIT)
        self._process.wait()

    def url(self, database):
        return f"postgresql://golf@/{database}?host={self.folder}"

    def run(self, statement):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def new_database(self, template="template0"):
        name = f"golf{next(self._numbers)}"
        self.run(f"CREATE DATABASE {name} TEMPLATE {template}")
        return name

    def drop_database(self, name):
        self.run(f"DROP DATABASE {name} WITH (FORCE)")


class SharedDatabase:
    """A migrated database that is emptied between tests, which is quicker than making another."""

    OTHER_CONNECTIONS = """
        SELECT pg_terminate_backend(pid) FROM pg_stat_activity
        WHERE datname = current_database() AND pid <> pg_backend_pid()
    """
    # The two that are left out record the migration. All others are empty in a new database.
    TABLES = """
        SELECT string_agg(quote_ident(tablename), ', ') FROM pg_tables
        WHERE schemaname = 'public' AND tablename NOT IN ('alembic_version', 'rebuilds')
    """

    def __init__(self, server, template):
        self.url = server.url(server.new_database(template))
        self.connection = psycopg.connect(self.url, autocommit=True)
        [self.tables] = self.connection.execute(self.TABLES).fetchone()

    def empty(self):
        self.connection.execute(self.OTHER_CONNECTIONS)
        self.connection.execute(f"TRUNCATE {self.tables} RESTART IDENTITY")

    def close(self):
        self.connection.close()
