"""Undoing an import leaves what has been used since, and the rest can be brought back."""

import json
from dataclasses import replace
from datetime import date, datetime
from unittest.mock import ANY

import pytest

from scorekeeper.engine.stats.periods import Season
from scorekeeper.services.access.groups import add_group
from scorekeeper.services.copies.outgoing import archive_of_group
from scorekeeper.services.errors import BusyError, NotFoundError
from scorekeeper.services.files import import_records, undoing_imports
from scorekeeper.services.files.exporting import export_group
from scorekeeper.services.files.undo_plans import LaterImportError
from scorekeeper.services.files.undoing_imports import bring_back_import, preview_undo, undo_import
from scorekeeper.services.history.seasons import all_seasons, save_season
from scorekeeper.services.play import merging, roster
from scorekeeper.services.play.game_settings import set_deleted
from scorekeeper.services.play.games import get_game
from scorekeeper.services.play.hands import record_hand
from scorekeeper.services.play.house_rules import save_rules, saved_rules
from scorekeeper.store.imports import past_imports
from tests.copies import seen_in, send, take
from tests.exchange.files import FULL_GAME, as_archive
from tests.history import id_of
from tests.recount import all_games, assert_equal_to_a_recount
from tests.services.files.test_importing import CABIN, CARD, TOTALS, bring, names
from tests.support import play

SUMMER = Season("Summer", date(2026, 6, 1), date(2026, 8, 31))


@pytest.fixture
def archive():
    """It has two games, a player with none, house rules and a season."""
    data = json.loads(as_archive([FULL_GAME] * 2, {"Old Ed": True}, [CABIN]))
    data["seasons"] = [{"name": "Summer", "from": "2026-06-01", "to": "2026-08-31"}]
    return json.dumps(data).encode()


def tables():
    return sorted([seat.name for seat in each.game.seats] for each in all_games().values())


def test_what_has_been_played_or_used_since_stays_and_is_named(group, archive):
    import_id = bring(group, archive)
    played_on = record_hand(group, "game-1", 3, 2, 4)
    play(group, [[5, 6]], rules=CABIN, played_on=date(2026, 7, 1))
    planned = preview_undo(group, import_id)
    assert planned.left == (
        "What is in use or has been changed stays: 1 game played on or corrected, "
        "the house rules “Cabin rules” and the season “Summer”."
    )
    done = undo_import(group, import_id)
    assert (done.games, done.left) == (1, planned.left)
    assert undo_import(group, import_id) == done
    assert get_game(group, "game-1").game == played_on.game
    assert list(saved_rules(group).values()) == [CABIN]
    assert list(all_seasons(group).values()) == [SUMMER]
    assert len(all_games()) == 2
    bring(group, archive)
    assert len(all_games()) == 3
    assert_equal_to_a_recount()


def test_all_that_an_undo_removes_comes_back_as_it_was(group, archive):
    import_id = bring(group, archive)
    set_deleted(group, "game-2", deleted=True)
    before, [listed] = json.loads(export_group(group, "json")), past_imports(group)
    for _ in range(2):
        undo_import(group, import_id)
        assert (names(group), saved_rules(group), all_seasons(group)) == ([], {}, {})
        assert (all_games(), past_imports(group)) == ({}, [])
        with pytest.raises(NotFoundError):
            bring_back_import(add_group(f"Others {_}"), import_id)
        assert [bring_back_import(group, import_id) for _ in range(2)] == ["scores.csv"] * 2
        assert json.loads(export_group(group, "json")) == before
        assert past_imports(group) == [listed._replace(at=ANY)]
        assert_equal_to_a_recount()


def test_games_that_were_imported_again_do_not_come_back_twice(group, archive):
    for data in (archive, TOTALS):
        first = bring(group, data)
        held = tables()
        undo_import(group, first)
        assert bring(group, data)
        bring_back_import(group, first)
        assert tables() == held


def test_games_that_were_added_twice_on_purpose_come_back(group):
    bring(group, CARD)
    second = bring(group, CARD, again=True)
    undo_import(group, second)
    bring_back_import(group, second)
    assert len(all_games()) == 2


def test_games_come_back_to_players_who_were_renamed_or_merged_meanwhile(group):
    play(group, [[5, 6]], names=["Ann", "Bo"])
    play(group, [[5]], names=["Robert"])
    undo_import(group, import_id := bring(group, CARD, answers={"take": "both"}))
    roster.rename_player(group, id_of(group, "Ann"), "Anna")
    merging.merge_players(group, id_of(group, "Bo"), id_of(group, "Robert"))
    bring_back_import(group, import_id)
    assert tables() == [["Anna", "Robert"], ["Anna", "Robert"], ["Robert"]]


def test_a_merge_can_be_undone_after_its_games_have_gone_and_come_back(group):
    play(group, [[5]], names=["Robert"])
    import_id, bo = bring(group, CARD), id_of(group, "Bo")
    merging.merge_players(group, bo, id_of(group, "Robert"))
    undo_import(group, import_id)
    bring_back_import(group, import_id)
    merging.unmerge_player(group, bo)
    assert tables() == [["Ann", "Bo"], ["Robert"]]


def test_rules_and_seasons_whose_names_were_taken_come_back_with_a_number(group, archive):
    undo_import(group, import_id := bring(group, archive))
    save_rules(group, replace(CABIN, notes="Ours"))
    save_season(group, SUMMER._replace(last=date(2026, 7, 31)))
    bring_back_import(group, import_id)
    assert replace(CABIN, name="Cabin rules 2") in saved_rules(group).values()
    assert SUMMER._replace(name="Summer 2") in all_seasons(group).values()


def test_a_hand_entered_while_the_undo_is_being_prepared_is_not_lost(
    app, group, archive, monkeypatch
):
    def write_then_play(*arguments):
        archive = write(*arguments)
        with app.app_context():  # Another request has a session of its own.
            record_hand(group, "game-1", 3, 2, 4)
        return archive

    import_id, write = bring(group, archive), undoing_imports.packed
    monkeypatch.setattr(undoing_imports, "packed", write_then_play)
    with pytest.raises(BusyError):
        undo_import(group, import_id)
    assert len(all_games()) == 2


@pytest.mark.parametrize(("unmerged", "seated"), [(True, "Annie"), (False, "Ann")])
def test_a_merge_can_be_undone_while_the_import_is(group, unmerged, seated):
    play(group, [], ["Ann"], holes=1)
    import_id = bring(group, b"Hole,Annie,Bob\n1,4,5\n2,6,3")
    annie = id_of(group, "Annie")
    merging.merge_players(group, annie, id_of(group, "Ann"))
    undo_import(group, import_id)
    if unmerged:
        merging.unmerge_player(group, annie)
    bring_back_import(group, import_id)
    assert tables() == [["Ann"], [seated, "Bob"]]


@pytest.mark.both_databases
@pytest.mark.parametrize("played_here", [False, True])
def test_imports_that_changed_one_game_are_undone_latest_first(group, played_here):
    if played_here:
        play(group, [[10, 8], [0, -2]], played_on=date(2026, 3, 14))
    before = [each.game for each in all_games().values()]
    first, second, third = (
        bring(group, CARD.replace(b"10,8", scores), answers={"take": "theirs"})
        for scores in (b"11,8", b"12,8", b"13,8")
    )
    unrelated = bring(group, TOTALS)
    for earlier in (first, second):
        with pytest.raises(LaterImportError, match=f"first: number {third}, “scores.csv”"):
            undo_import(group, earlier)
    for each in (third, second, first, unrelated):
        assert undo_import(group, each).left == ""
    assert [each.game for each in all_games().values()] == before


@pytest.mark.parametrize("renamed", ["player", "season"])
def test_copies_that_renamed_one_thing_are_undone_latest_first(group, renamed):
    other = add_group("Aunt’s table")
    play(other, [[10, 8]])
    bo, summer = id_of(other, "Bo"), save_season(other, SUMMER)
    send(other, group)
    before, imports = seen_in(group), []
    for name in ("Bob", "Robert"):
        if renamed == "player":
            roster.rename_player(other, bo, name)
        else:
            save_season(other, SUMMER._replace(name=name), summer)
        imports.append(take(group, archive_of_group(other))[1])
    with pytest.raises(LaterImportError, match=f"first: number {imports[1]},"):
        undo_import(group, imports[0])
    for each in reversed(imports):
        undo_import(group, each)
    assert seen_in(group) == before


@pytest.mark.both_databases
def test_an_import_that_was_brought_back_is_the_latest_whatever_the_clock_says(group, monkeypatch):
    backwards = (datetime(2026, 3, 14, hour) for hour in range(23, 0, -1))
    for module in (import_records, undoing_imports):
        monkeypatch.setattr(module, "now", lambda: next(backwards))
    other, uuid = add_group("Aunt’s table"), play(group, [[10, 8]], holes=9).uuid
    send(group, other)
    before, copies = seen_in(group), []
    for seat in (1, 2):
        record_hand(other, uuid, 2, seat, 5)
        copies.append(archive_of_group(other))
    _, brought_back = take(group, copies[1])
    undo_import(group, brought_back)
    _, meanwhile = take(group, copies[0])
    bring_back_import(group, brought_back)
    with pytest.raises(LaterImportError, match=f"first: number {brought_back},"):
        undo_import(group, meanwhile)
    for each in (brought_back, meanwhile):
        assert undo_import(group, each).left == ""
    assert seen_in(group) == before
