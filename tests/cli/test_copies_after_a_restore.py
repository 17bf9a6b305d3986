"""A restore takes a game back to an earlier version, of which a copy may hold later ones."""

import pytest
from click.testing import CliRunner

from scorekeeper.cli import commands
from scorekeeper.services.copies.outgoing import archive_of_group
from scorekeeper.services.play.hands import record_hand
from tests.copies import planned
from tests.support import play


def run(*arguments):
    assert CliRunner().invoke(commands, arguments, catch_exceptions=False).exit_code == 0


@pytest.mark.parametrize("hands_since", [1, 3])
def test_hands_entered_after_a_running_server_was_restored_are_asked_about(
    group, tmp_path, hands_since
):
    backup, uuid = str(tmp_path / "golf.sqlite3"), play(group, [[5, 6]], holes=9).uuid
    run("backup", "-o", backup)
    for hole in (2, 3):
        record_hand(group, uuid, hole, 1, 11)
    sent = archive_of_group(group)

    run("restore", backup)
    for hole in range(2, 2 + hands_since):
        record_hand(group, uuid, hole, 2, 22)

    plan = planned(group, sent)
    assert plan.changes == []
    assert [each.ours.uuid for each in plan.questions] == [uuid]
