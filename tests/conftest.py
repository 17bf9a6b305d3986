"""Tests of the store, the services and the API run on SQLite and on PostgreSQL.

So does any test marked `both_databases`. `sqlite_only` and `postgresql_only` narrow a test to
one, and `pytest --sqlite-only` leaves PostgreSQL out of the run.
"""

import gc
import os
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import settings as hypothesis_settings

from scorekeeper.app import create_app
from scorekeeper.services.access.groups import find_group
from scorekeeper.services.access.links import Role, link_key
from scorekeeper.settings import Settings
from scorekeeper.store.database import db
from tests.clock import set_clock
from tests.speed import COMPILED_STATEMENTS, compile_less, keep_files_in_memory, share_out
from tests.support import Client, close

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


_ON_BOTH = ("store", "services", "web/api")
# These change only rows. Other tests may change the tables, or the database itself.
_SHARE_A_DATABASE = ("services", "web")
_MARKS = {
    "sqlite_only": ["sqlite"],
    "postgresql_only": ["postgresql"],
    "both_databases": ["sqlite", "postgresql"],
}


def pytest_addoption(parser):
    parser.addoption("--sqlite-only", action="store_true", help="Leave out tests on PostgreSQL.")


def pytest_configure(config):
    set_clock()
    compile_less()
    keep_files_in_memory()
    for mark, databases in _MARKS.items():
        config.addinivalue_line("markers", f"{mark}: runs on {' and '.join(databases)}")


def pytest_generate_tests(metafunc):
    test = metafunc.definition
    marks = [mark for mark in _MARKS if test.get_closest_marker(mark)]
    if _is_in(test, _ON_BOTH):
        marks.append("both_databases")
    if marks and "database" in metafunc.fixturenames:
        metafunc.parametrize("database", _MARKS[marks[0]], indirect=True)


# xdist reads the groups in its own form of this hook.
@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    share_out(items)
    if config.getoption("--sqlite-only"):
        left_out = [item for item in items if _needs_postgres(item)]
        config.hook.pytest_deselected(items=left_out)
        items[:] = [item for item in items if not _needs_postgres(item)]


def pytest_collection_finish():
    # What has been imported lives to the end, so the garbage collector need not search it again.
    gc.freeze()
    # By default it searches after every 700 new objects, which is many times for each test's app.
    gc.set_threshold(100_000)


def _is_in(test, folders):
    return any(test.path.is_relative_to(Path(__file__).parent / folder) for folder in folders)


def _needs_postgres(item):
    params = item.callspec.params if hasattr(item, "callspec") else {}
    marked = item.get_closest_marker("postgresql_only")
    return marked or params.get("database") == "postgresql" or "postgres" in item.fixturenames


@pytest.fixture(autouse=True)
def _own_environment(monkeypatch, tmp_path):
    """No test touches real scores, or listens beyond this machine."""
    for name in [name for name in os.environ if name.startswith("SCOREKEEPER_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("SCOREKEEPER_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("SCOREKEEPER_HOST", "127.0.0.1")


@pytest.fixture(scope="session")
def migrated_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("migrated")
    close(create_app(Settings(folder)))
    return folder


@pytest.fixture(scope="session")
def postgres():
    from tests.postgres import Postgres

    with Postgres() as server:
        yield server


@pytest.fixture(scope="session")
def migrated_template(postgres, tmp_path_factory):
    name = postgres.new_database()
    close(create_app(Settings(tmp_path_factory.mktemp("template"), postgres.url(name))))
    return name


@pytest.fixture(scope="session")
def shared_database(postgres, migrated_template):
    from tests.postgres import SharedDatabase

    with closing(SharedDatabase(postgres, migrated_template)) as shared:
        yield shared


@pytest.fixture
def database(request, _own_environment, monkeypatch, tmp_path):
    """Points the environment at an empty, migrated database, and names its kind."""
    if getattr(request, "param", "sqlite") == "sqlite":
        folder = request.getfixturevalue("migrated_folder")
        shutil.copytree(folder, tmp_path / "data", dirs_exist_ok=True)
        yield "sqlite"
    elif _is_in(request.node, _SHARE_A_DATABASE):
        shared = request.getfixturevalue("shared_database")
        monkeypatch.setenv("SCOREKEEPER_DATABASE_URL", shared.url)
        yield "postgresql"
        shared.empty()
    else:
        server = request.getfixturevalue("postgres")
        name = server.new_database(request.getfixturevalue("migrated_template"))
        monkeypatch.setenv("SCOREKEEPER_DATABASE_URL", server.url(name))
        yield "postgresql"
        server.drop_database(name)


@pytest.fixture
def app(database, tmp_path):
    """Makes an app on an empty database. Commands that the test runs use the same database."""
    app = create_app(Settings.from_environment())
    app.testing = True
    with app.app_context():
        db.engine.update_execution_options(compiled_cache=COMPILED_STATEMENTS)
    yield app
    # Closing would otherwise back up the games, which nobody is going to look at.
    if database == "sqlite":
        (tmp_path / "data" / "scorekeeper.sqlite3").unlink(missing_ok=True)
    close(app)


@pytest.fixture
def group(app):
    """Gives the first group's id, and keeps an app context open so that services can be called."""
    with app.app_context():
        yield find_group()


@pytest.fixture
def client_for(app):
    """Makes a client that came in by a role's link, of the first group or of the one named."""

    def make(role, group_name=None):
        with app.app_context():
            return Client(app, link_key(find_group(group_name), Role(role)))

    return make


@pytest.fixture
def owner(client_for):
    return client_for("owner")
