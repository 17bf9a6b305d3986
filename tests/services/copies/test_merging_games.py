"""What a copy does to games. Each group here stands for a phone."""

import json
import secrets
from datetime import date, datetime
from random import Random

import pytest

from scorekeeper.engine import preset
from scorekeeper.services.access.groups import add_group
from scorekeeper.services.copies import elsewhere
from scorekeeper.services.copies.games import Answer
from scorekeeper.services.copies.news import differences
from scorekeeper.services.copies.outgoing import archive_of_game, archive_of_group
from scorekeeper.services.copies.taking import take_copy
from scorekeeper.services.errors import BusyError
from scorekeeper.services.files.undoing_imports import bring_back_import, undo_import
from scorekeeper.services.history.deleted import removed_things
from scorekeeper.services.play import games, roster
from scorekeeper.services.play.changing import Write
from scorekeeper.services.play.game_settings import set_deleted
from scorekeeper.services.play.games import get_game
from scorekeeper.services.play.hands import record_hand
from scorekeeper.services.play.undoing import game_log
from scorekeeper.store import results
from scorekeeper.store.database import writing
from scorekeeper.store.loading import games_in_progress
from scorekeeper.store.next_games import set_next
from tests.copies import planned, seen_in, send, take
from tests.history import id_of
from tests.recount import all_games, assert_equal_to_a_recount
from tests.services.files.test_importing import CARD, bring
from tests.support import play


@pytest.fixture
def other(group):
    return add_group("Other phone")


@pytest.fixture
def shared(group, other):
    """The id of a finished game that both phones have."""
    uuid = play(group, [[5, 6]]).uuid
    send(group, other)
    return uuid


def enter(group, uuid, hand, hole=1, seat=1):
    write = Write(revision=get_game(group, uuid).revision)
    return record_hand(group, uuid, hole, seat, hand, write=write)


def first_hands(group):
    return sorted(each.game.hands[1, 1] for each in all_games(group).values())


def test_a_copy_says_what_it_brings_and_an_older_one_then_changes_nothing(group, other):
    wrong, gone = play(group, [[5, 6]]).uuid, play(group, [[1, 2]]).uuid
    nearly, begun = play(group, [[5, None]]).uuid, play(group, [], holes=2).uuid
    send(group, other)
    older = archive_of_group(other)
    enter(group, wrong, 15)
    enter(group, nearly, 3, seat=2)
    enter(group, begun, 3)
    set_deleted(group, gone, deleted=True)
    play(group, [[7, 8]])
    plan = send(group, other)
    assert plan.summary == "1 new game, 1 finished, 1 played on, 1 corrected, 1 deleted"
    assert seen_in(other) == seen_in(group)
    [[removed], _] = removed_things(other, 1, for_owner=True)
    assert removed.about.uuid == gone
    [change] = game_log(get_game(other, wrong))[0].changes
    assert (change.before, change.value) == (5, 15)
    before = archive_of_group(other)
    assert take(other, older)[1] is None
    assert archive_of_group(other) == before
    assert_equal_to_a_recount()


def test_a_version_does_not_grow_with_each_hand(group):
    short, long = (play(group, [[5, 6]] * holes).version for holes in (1, 4))
    assert len(short) == len(long)


def test_a_score_that_is_put_back_as_it_was_is_newer_than_its_correction(group, other, shared):
    enter(group, shared, 15)
    send(group, other)
    enter(group, shared, 5)
    assert send(other, group).changes == []
    assert send(group, other).summary == "1 game corrected"


@pytest.mark.parametrize(
    ("answer", "hands"), [(Answer.OURS, [11]), (Answer.THEIRS, [22]), (Answer.BOTH, [11, 22])]
)
def test_an_answer_is_given_once_and_travels(group, other, shared, answer, hands):
    third = add_group("Third phone")
    enter(group, shared, 11)
    enter(other, shared, 22)
    send(other, third)
    [question] = send(other, group).questions
    assert differences(question.ours, question.theirs) == [("Hole 1, Ann", "11", "22")]
    assert first_hands(group) == [11]
    send(other, group, answer=answer)
    for source, target in ((third, group), (group, other), (other, third)):
        assert send(source, target).questions == []
        assert first_hands(target) == hands


def test_both_phones_may_say_that_they_are_two_games(group, other, shared):
    enter(group, shared, 11)
    enter(other, shared, 22)
    ours, theirs = archive_of_group(group), archive_of_group(other)
    take(group, theirs, answer=Answer.BOTH)
    take(other, ours, answer=Answer.BOTH)
    assert not send(group, other).changes_anything
    assert first_hands(other) == [11, 22]


def test_an_answer_is_not_taken_for_a_game_that_has_changed_again(group, other, shared):
    enter(group, shared, 11)
    enter(other, shared, 22)
    plan = planned(group, archive_of_group(other), answer=Answer.THEIRS)
    enter(group, shared, 12)
    with pytest.raises(BusyError):
        take_copy(group, "A copy", plan)
    assert planned(group, archive_of_group(other)).questions[0].key != plan.questions[0].key


def test_a_game_edited_by_hand_in_its_archive_is_a_question(group):
    play(group, [[5, 6]])
    archive = json.loads(archive_of_group(group))
    archive["games"][0]["seats"][0]["hands"] = [50]
    assert len(planned(group, json.dumps(archive).encode()).questions) == 1


def test_an_undo_stays_at_home_and_the_same_copy_redoes_it(group, other, shared):
    enter(other, shared, 22)
    roster.rename_player(other, id_of(other, "Bo"), "Bob")
    play(other, [[7, 8]], ["Ann", "Cy"])
    before, archive = archive_of_group(group), archive_of_group(other)
    for redo in (lambda _: take(group, archive)[1], lambda n: bring_back_import(group, n) and n):
        import_id = take(group, archive)[1]
        done = undo_import(group, import_id)
        assert (done.games, done.changed, done.left) == (1, 1, "")
        assert archive_of_group(group) == before
        assert not send(group, other).changes_anything
        import_id = redo(import_id)
        assert seen_in(group) == seen_in(other)
        undo_import(group, import_id)
    assert_equal_to_a_recount()


def test_an_undo_leaves_a_replaced_game_that_was_corrected_since(group, other, shared):
    enter(other, shared, 22)
    _, import_id = take(group, archive_of_group(other))
    enter(group, shared, 23)
    assert "1 game played on or corrected" in undo_import(group, import_id).left
    assert first_hands(group) == [23]


def test_imports_are_undone_one_after_the_other(group, other):
    uuid = play(group, [[5, 6]]).uuid
    _, first = take(other, archive_of_group(group))
    enter(group, uuid, 15)
    _, second = take(other, archive_of_group(group))
    for import_id in (second, first):
        assert undo_import(other, import_id).left == ""
    assert seen_in(other) == {"games": {}, "order": [], "players": {}, "saved": set()}


def test_a_days_games_are_in_one_order_everywhere(group, other):
    played = [play(phone, [[5, 6]]).uuid for phone in (group, other, group, other)]
    send(other, group)
    send(group, other)
    assert seen_in(group)["order"] == seen_in(other)["order"] == played


def test_one_write_id_on_two_installations_starts_two_games(group, other):
    game = games.set_up(preset("six"), ["Ann"], played_on=date(2026, 3, 14))
    ours, again, theirs = (games.start_game(each, game, "1") for each in (group, group, other))
    assert (again[0].uuid, again[1]) == (ours[0].uuid, False)
    assert theirs[0].uuid != ours[0].uuid


def test_a_spreadsheet_that_both_phones_imported_counts_once(group, other):
    for phone in (group, other):
        bring(phone, CARD)
    [uuid] = all_games(other)
    enter(other, uuid, 11)
    assert send(other, group).summary == "1 game corrected"
    assert first_hands(group) == [11]


def test_a_game_that_was_abandoned_is_not_under_way_on_the_other_phone(group, other):
    left = play(group, [[5, None]])
    send(group, other)
    with writing(group):
        set_next(group, left.uuid, play(group, [[5, 6]]).uuid)
    send(group, other)
    assert games_in_progress(other, None, 5) == []


def test_one_game_goes_with_its_own_players_alone(group, other):
    play(group, [[1, 2]], ["Cy", "Di"])
    take(other, archive_of_game(play(group, [[5, 6]])))
    assert list(seen_in(other)["players"]) == ["Ann", "Bo"]
    assert first_hands(other) == [5]


def test_what_no_copy_holds_is_counted(group, other):
    assert elsewhere.uncopied(group) == (0, False)
    uuid = play(group, [[5, 6]]).uuid
    assert elsewhere.uncopied(group) == (1, True)
    send(group, other)
    assert elsewhere.uncopied(other) == (0, False)

    mark = elsewhere.state_mark(group)
    assert elsewhere.note_copied(group, mark)
    assert elsewhere.uncopied(group) == (0, False)
    roster.rename_player(group, id_of(group, "Bo"), "Bob")
    assert elsewhere.uncopied(group) == (0, True)
    set_deleted(group, uuid, deleted=True)
    assert not elsewhere.note_copied(group, mark)
    send(other, group)
    assert elsewhere.uncopied(group) == (1, True)


def test_phones_whose_clocks_are_behind_still_agree_on_the_order(group, other, shared, monkeypatch):
    monkeypatch.setattr(results, "now", lambda: datetime(2001, 1, 1))
    monkeypatch.setattr(secrets, "randbelow", Random(1).randrange)
    for phone in (group, other):
        play(phone, [[7, 8]])
    send(other, group)
    send(group, other)
    assert seen_in(group)["order"] == seen_in(other)["order"]
    assert seen_in(group)["order"][0] == shared


@pytest.mark.parametrize(("answer", "hands"), [(Answer.THEIRS, [23]), (Answer.BOTH, [11, 23])])
@pytest.mark.parametrize("who_hears_first", [0, 1])
@pytest.mark.parametrize("swapped", [False, True])
def test_playing_on_before_hearing_of_an_answer_raises_no_second_question(
    group, other, shared, answer, hands, who_hears_first, swapped
):
    # Which of two games keeps the id depends on their contents, so both ways round are tried.
    ours, theirs = (22, 11) if swapped else (11, 22)
    enter(group, shared, ours)
    enter(other, shared, theirs)
    send(other, group, answer=answer)
    stale = archive_of_group(other)
    enter(other, shared, 23)
    late = archive_of_group(other)
    ways = [(other, group), (group, other)]
    for source, target in ways[who_hears_first:] + ways:
        assert send(source, target).questions == []
    assert seen_in(group) == seen_in(other)
    assert first_hands(group) == [ours if hand == 11 else hand for hand in hands]
    assert not any(planned(group, each).changes_anything for each in (stale, late))


def test_both_phones_may_part_a_game_from_one_spreadsheet(group, other):
    for phone, hand in ((group, 11), (other, 22)):
        bring(phone, CARD)
        enter(phone, *all_games(phone), hand)
    ours, theirs = archive_of_group(group), archive_of_group(other)
    take(group, theirs, answer=Answer.BOTH)
    take(other, ours, answer=Answer.BOTH)
    send(group, other)
    assert first_hands(other) == [11, 22]


@pytest.mark.parametrize(("ours", "theirs"), [(11, 22), (22, 11)])
def test_an_undo_never_removes_our_half_of_a_parted_game(group, other, shared, ours, theirs):
    enter(group, shared, ours)
    enter(other, shared, theirs)
    _, import_id = take(group, archive_of_group(other), answer=Answer.BOTH)
    enter(group, shared, 9, seat=2)
    undo_import(group, import_id)
    assert ours in first_hands(group)
