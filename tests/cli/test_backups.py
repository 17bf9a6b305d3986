"""`scorekeeper backup` and `scorekeeper restore`."""

import sqlite3
import threading
from contextlib import closing
from datetime import timedelta
from pathlib import PureWindowsPath

import pytest
from click.testing import CliRunner

from scorekeeper.app import create_app
from scorekeeper.cli import commands
from scorekeeper.store import backups
from tests.clock import TODAY
from tests.support import Client, close


def run(*arguments):
    return CliRunner().invoke(commands, list(map(str, arguments)), catch_exceptions=False)


def query(file, sql):
    with closing(sqlite3.connect(file)) as connection, connection:
        return connection.execute(sql).fetchall()


def finish(client, *hands):
    game = client.start(holes=1)
    for seat, hand in enumerate(hands, 1):
        client.put(game, 1, seat, hand)
    return game


def wins(client):
    return {each["name"]: each["wins"] for each in client.api("GET", "/players").json["players"]}


@pytest.fixture
def copy(tmp_path):
    return tmp_path / "my backup #1?.db"


def test_a_running_app_follows_a_restore_and_what_was_replaced_is_kept(owner, copy, tmp_path):
    first = finish(owner, 1, 2)
    assert run("backup", "-o", copy).exit_code == 0
    second = finish(owner, 2, 1)
    owner.put(first, 1, 1, 9, revision=owner.game(first)["revision"])
    assert wins(owner) == {"Ann": 0, "Bo": 2}

    said = run("restore", copy).stdout
    assert wins(owner) == {"Ann": 1, "Bo": 0}
    assert owner.game(first)["players"][0]["scores"] == [1]
    assert owner.api("GET", f"/games/{second}").status_code == 404
    [kept] = backups.backups_in(tmp_path / "data/backups", backups.BEFORE_RESTORE)
    assert str(kept) in said
    run("restore", kept)
    assert wins(owner) == {"Ann": 0, "Bo": 2}
    assert copy.stat().st_mode & 0o077 == 0


def test_a_backup_made_during_saves_is_whole(owner, copy):
    game, saved = owner.start(holes=99), []

    def save():
        saved.extend(owner.put(game, n, 1, 5).status_code for n in range(1, 41))

    (saver := threading.Thread(target=save)).start()
    while not saved or saver.is_alive():
        assert run("backup", "-o", copy).exit_code == 0
        counts = "SELECT revision - 1, (SELECT count(*) FROM changes) FROM games"
        [(revisions, hands)] = query(copy, counts)
        assert revisions == hands
    assert saved == [200] * 40


def test_no_save_can_come_between_setting_aside_and_restoring(owner, copy, tmp_path, monkeypatch):
    game = owner.start()
    run("backup", "-o", copy)
    assert owner.put(game, 1, 1, 5).status_code == 200
    keep, refusals = backups._keep, []

    def keep_and_try_to_save(database, target, kind):
        keep(database, target, kind)
        if kind != backups.BEFORE_RESTORE:
            return
        with closing(sqlite3.connect(database, timeout=0)) as rival:
            with pytest.raises(sqlite3.OperationalError) as refusal:
                rival.execute("BEGIN IMMEDIATE")
            refusals.append(refusal.value.sqlite_errorname)

    monkeypatch.setattr(backups, "_keep", keep_and_try_to_save)
    assert run("restore", copy).exit_code == 0
    assert refusals == ["SQLITE_BUSY"]
    [kept] = backups.backups_in(tmp_path / "data/backups", backups.BEFORE_RESTORE)
    assert query(kept, "SELECT value FROM changes WHERE kind = 'hand'") == [("5",)]
    assert owner.game(game)["players"][0]["total"] == 0


@pytest.mark.parametrize("name", [r"\\nas\share\golf #1.db", r"C:\Søren\100%.db"])
def test_sqlite_is_given_a_windows_path_whole(tmp_path, monkeypatch, name):
    # Here it is an odd name for a file, which shows what SQLite made of the address.
    monkeypatch.chdir(tmp_path)
    sqlite3.connect(backups._address(PureWindowsPath(name), "rwc"), uri=True).close()
    assert [file.name for file in tmp_path.iterdir()] == [name]


@pytest.mark.parametrize(
    "fault",
    [
        lambda source, copy: copy.execute("PRAGMA max_page_count = 2") and source.backup(copy),
        lambda source, copy: source.backup(copy) or copy.execute("DELETE FROM players"),
        lambda source, copy: copy.execute("not supported here"),
    ],
)
def test_a_fault_of_the_target_is_not_called_damage(owner, copy, monkeypatch, fault):
    finish(owner, 1, 2)
    copy.write_text("the last backup")
    monkeypatch.setattr(backups, "_copy", fault)
    said = run("backup", "-o", copy).stderr
    assert f"The scores are sound, but could not be written to {copy.parent}" in said
    assert "damaged" not in said
    assert copy.read_text() == "the last backup"


def test_on_a_new_computer_phones_are_still_let_in(owner, copy, tmp_path, monkeypatch):
    game = finish(owner, 1, 2)
    run("backup", "-o", copy)
    monkeypatch.setenv("SCOREKEEPER_DATA", str(tmp_path / "new"))
    assert run("restore", copy).stdout == f"Restored {copy}.\n"
    phone = Client(app := create_app())
    phone.browser.set_cookie("scorekeeper", owner.browser.get_cookie("scorekeeper").value)
    assert phone.get(f"/games/{game}").status_code == 200
    close(app)


def test_a_damaged_database_is_set_aside_as_it_is(app, owner, copy, tmp_path):
    finish(owner, 1, 2)
    run("backup", "-o", copy)
    close(app)
    (tmp_path / "data/scorekeeper.sqlite3").write_bytes(b"rubbish" * 999)
    assert run("restore", copy).exit_code == 0
    [kept] = (tmp_path / "data/backups").glob("damaged-*.sqlite3")
    assert kept.read_bytes() == b"rubbish" * 999
    assert wins(owner) == {"Ann": 1, "Bo": 0}


def overwritten(file, at):
    data = file.read_bytes()
    file.write_bytes(data[:at] + b"\xff" * 20_000 + data[at + 20_000 :])


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda file: file.write_bytes(b""), "not a backup"),
        (lambda file: file.write_text('{"format": 1}'), "scorekeeper import"),
        (lambda file: file.write_bytes(file.read_bytes()[:50_000]), "cut short"),
        (lambda file: overwritten(file, 40_000), "damaged"),
        (lambda file: overwritten(file, 100), "damaged"),
        (lambda file: query(file, "DROP TABLE seats"), "another program’s"),
        (lambda file: query(file, "DELETE FROM players"), "rows are missing"),
        (lambda file: query(file, "UPDATE alembic_version SET version_num = '9999'"), "newer"),
        (lambda file: file.unlink(), "no file"),
    ],
)
def test_a_bad_backup_is_refused_and_changes_nothing(owner, copy, tmp_path, spoil, words):
    finish(owner, 1, 2)
    run("backup", "-o", copy)
    spoil(copy)
    result = run("restore", copy)
    assert (result.exit_code, words in result.stderr) == (1, True), result.stderr
    assert wins(owner) == {"Ann": 1, "Bo": 0}
    assert not [*(tmp_path / "data").rglob("*.part"), *(tmp_path / "data").rglob("before-re*")]


def test_a_backup_never_overwrites_the_database(owner, tmp_path):
    result = run("backup", "-o", tmp_path / "data/backups/../scorekeeper.sqlite3")
    assert "is using" in result.stderr


@pytest.mark.postgresql_only
def test_on_postgresql_both_point_to_pg_dump(owner, copy, tmp_path):
    finish(owner, 1, 2)
    assert "pg_dump" in run("backup", "-o", copy).stderr
    assert "pg_dump" in run("restore", copy).stderr
    assert not (tmp_path / "data/backups").exists()


def zeroed(file, first, last):
    data = file.read_bytes()
    file.write_bytes(data[: first * 4096] + bytes((last - first) * 4096) + data[last * 4096 :])


DAMAGE = [
    lambda file: zeroed(file, 0, 12),
    lambda file: zeroed(file, 1, 13),
    lambda file: zeroed(file, *query(file, _PAGE_OF_SEATS)[0]),
    lambda file: query(file, "DELETE FROM players"),
]
_PAGE_OF_SEATS = "SELECT rootpage - 1, rootpage FROM sqlite_master WHERE name = 'seats'"


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_database_replaces_no_backup(app, owner, copy, tmp_path, damage, monkeypatch):
    monkeypatch.setattr(backups, "KEPT", dict.fromkeys(backups.KEPT, 1))
    finish(owner, 1, 2)
    run("backup", "-o", copy)
    close(app)
    database, folder = tmp_path / "data/scorekeeper.sqlite3", tmp_path / "data/backups"
    backups.back_up_before_migrating(database, folder)
    good = {file: file.read_bytes() for file in (copy, *folder.iterdir())}
    damage(database)

    result = run("backup", "-o", copy)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "none was replaced. The database is damaged" in result.stderr
    with pytest.raises(backups.DamagedError):
        backups.back_up_daily(database, folder, TODAY + timedelta(1))
    with pytest.raises(backups.DamagedError):
        backups.back_up_before_migrating(database, folder)
    assert {file: file.read_bytes() for file in (copy, *folder.iterdir())} == good
    assert "damaged-" in run("restore", copy).stdout
    assert wins(owner) == {"Ann": 1, "Bo": 0}


@pytest.mark.parametrize("command", ["backup", "export"])
def test_a_mistyped_folder_does_not_empty_a_good_file(owner, tmp_path, monkeypatch, command):
    finish(owner, 1, 2)
    file = tmp_path / "family.json"
    assert "no games" not in run(command, "-o", file).stderr
    good = file.read_bytes()
    monkeypatch.setenv("SCOREKEEPER_DATA", str(tmp_path / "dtaa"))
    refused, new = run(command, "-o", file), run(command, "-o", tmp_path / "new.json")
    assert (refused.exit_code, new.exit_code) == (1, 0)
    assert file.read_bytes() == good
    for result in (refused, new):
        assert f"no games to copy in the folder {tmp_path / 'dtaa'}." in result.stderr
