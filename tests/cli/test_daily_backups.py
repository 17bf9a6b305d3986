"""The backup that is made unasked keeps up with the games, however the server runs or stops."""

import shutil
import signal
import sqlite3
from contextlib import closing
from datetime import timedelta
from threading import Event

import pytest
from click.testing import CliRunner

from scorekeeper.app import create_app
from scorekeeper.cli import commands
from scorekeeper.services.access.groups import find_group
from scorekeeper.services.installation import daily_backup
from scorekeeper.store import backups
from tests.clock import TODAY
from tests.running import GUNICORN, SERVE, Phone, Server
from tests.support import close, play


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "data/backups"


@pytest.fixture
def todays(folder):
    return backups.daily_file(folder, TODAY)


def finished_in(file):
    """Counts the finished games in a file, without any log that lies beside it."""
    with closing(sqlite3.connect(f"file:{file}?immutable=1", uri=True)) as connection:
        return connection.execute("SELECT count(DISTINCT game_id) FROM results").fetchone()[0]


def finish(client):
    game = client.start(holes=1)
    for seat in (1, 2):
        client.put(game, 1, seat, seat)


def said(owner):
    return " ".join(owner.text("/files").split())


def test_each_finished_game_is_backed_up_while_the_server_runs(app, owner, todays, monkeypatch):
    assert daily_backup.LOOK_EVERY_SECONDS <= 30
    close(app)
    monkeypatch.setattr(daily_backup, "LOOK_EVERY_SECONDS", 0.01)
    back_up, caught_up = backups.back_up_daily, {games: Event() for games in range(4)}

    def back_up_and_tell(*arguments):
        back_up(*arguments)
        caught_up[finished_in(todays)].set()

    monkeypatch.setattr(backups, "back_up_daily", back_up_and_tell)
    for games in (1, 2, 3):
        finish(owner)
        assert caught_up[games].wait(60)
    close(app)
    assert list(todays.parent.iterdir()) == [todays]


def test_a_day_of_play_pushes_out_one_old_backup_however_often_it_is_renewed(app, owner, folder):
    folder.mkdir()
    days = [TODAY - timedelta(ago) for ago in range(30, -1, -1)]
    for day in days[:-1]:
        backups.daily_file(folder, day).touch()
    for _ in range(3):
        finish(owner)
        close(app)
    assert sorted(folder.iterdir()) == [backups.daily_file(folder, day) for day in days[1:]]


def test_a_day_without_play_makes_no_backup(app, owner, folder, todays):
    finish(owner)
    close(app)
    yesterdays = todays.rename(backups.daily_file(folder, TODAY - timedelta(1)))
    owner.text("/")
    close(app)
    close(create_app())
    assert list(folder.iterdir()) == [yesterdays]


def test_a_backup_dated_by_a_wrong_clock_is_not_taken_for_the_newest(app, owner, folder, todays):
    finish(owner)
    close(app)
    todays.rename(backups.daily_file(folder, TODAY + timedelta(400)))
    close(app)
    assert finished_in(todays) == 1


def test_a_new_database_does_not_write_over_the_nights_games(app, owner, folder, todays):
    for _ in range(3):
        finish(owner)
    close(app)
    (folder.parent / "scorekeeper.sqlite3").unlink()
    close(begun_anew := create_app())
    assert finished_in(todays) == 3
    with begun_anew.app_context():
        play(find_group(), [[1, 2]])
    close(begun_anew)
    [aside] = backups.backups_in(folder, backups.SET_ASIDE)
    assert (finished_in(aside), finished_in(todays)) == (3, 1)


def test_the_page_says_what_the_newest_backup_holds(app, owner, monkeypatch):
    close(app)
    monkeypatch.setattr(daily_backup, "LOOK_EVERY_SECONDS", 3600)
    finish(owner)
    assert "There is no backup yet. The next is due within a minute." in said(owner)
    close(app)
    assert "holds every game." in said(owner)
    finish(owner)
    assert "lacks the newest scores. The next is due within a minute." in said(owner)


def test_a_backup_that_fails_is_reported_once_and_made_later(app, owner, folder, todays, caplog):
    folder.write_text("in the way")
    finish(owner)
    close(app)
    close(app)
    assert caplog.text.count("backup could not be made") == 1
    assert "The newest scores are in no backup" in said(owner)
    assert "within a minute" not in said(owner)
    folder.unlink()
    close(app)
    assert finished_in(todays) == 1
    assert "in no backup" not in said(owner)


def test_an_import_by_command_is_backed_up(database, tmp_path, todays):
    for games in (1, 2):
        (sheet := tmp_path / "games.csv").write_text(f"Date,Ann,Bo\n2026-03-0{games},4{games},60")
        assert CliRunner().invoke(commands, ["import", str(sheet)]).exit_code == 0
        assert finished_in(todays) == games


@pytest.mark.parametrize(
    ("command", "signals"),
    [
        (SERVE, [signal.SIGHUP, signal.SIGHUP]),
        (SERVE, [signal.SIGTERM]),
        (SERVE, [signal.SIGINT]),
        ([*GUNICORN, "--workers=2"], [signal.SIGTERM]),
    ],
    ids=["window closed", "terminated", "Ctrl+C", "gunicorn"],
)
def test_stopping_leaves_one_whole_file_and_a_full_backup(database, folder, command, signals):
    # A test run in the background inherits these signals as ignored.
    as_in_a_window = ["env", "--default-signal=HUP,INT"]
    with Server(folder.parent, [*as_in_a_window, *command]) as server:
        with Phone(server.port, server.key()) as phone:
            for _ in range(3):
                finish(phone)
        for number in signals:
            server.process.send_signal(number)
        assert server.process.wait(60) == 0
    [file] = folder.parent.glob("scorekeeper.sqlite3*")
    # That server has the real clock, so it may have passed midnight.
    newest = max(folder.glob("daily-*"))
    assert (finished_in(file), finished_in(newest)) == (3, 3)


def test_under_nohup_it_outlasts_its_window_and_a_start_makes_up_for_a_kill(
    database, folder, todays
):
    with Server(folder.parent, ["nohup", *SERVE]) as server:
        key = server.key()
        server.process.send_signal(signal.SIGHUP)
        with Phone(server.port, key) as phone:
            finish(phone)
    shutil.rmtree(folder, ignore_errors=True)
    app = create_app()
    assert finished_in(todays) == 1
    close(app)
