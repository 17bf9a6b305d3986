import threading
from dataclasses import replace
from datetime import date

import pytest
from sqlalchemy import func, select

from scorekeeper.engine import InputError, preset, rules_from_data, score_game
from scorekeeper.engine.stats.periods import Season
from scorekeeper.services.access.groups import add_group
from scorekeeper.services.copies import storing
from scorekeeper.services.copies.plans import plan_copy
from scorekeeper.services.copies.taking import take_copy
from scorekeeper.services.errors import BusyError, NotFoundError
from scorekeeper.services.files import importing, job_lock
from scorekeeper.services.files.exporting import export_group
from scorekeeper.services.files.import_plans import Choices, plan_import
from scorekeeper.services.files.importing import run_import
from scorekeeper.services.files.undoing_imports import bring_back_import, undo_import
from scorekeeper.services.history.seasons import all_seasons, save_season
from scorekeeper.services.play.game_settings import set_deleted
from scorekeeper.services.play.games import get_game
from scorekeeper.services.play.house_rules import save_rules, saved_rules
from scorekeeper.services.play.merging import merge_players
from scorekeeper.services.play.roster import known_players
from scorekeeper.store import database as locks
from scorekeeper.store import saving
from scorekeeper.store.database import db
from scorekeeper.store.imports import past_imports
from scorekeeper.store.models import ChangeRow, GameRow, Import
from scorekeeper.store.saving import insert_games
from tests.copies import seen_in
from tests.exchange.files import FULL_GAME, as_archive, bgstats
from tests.exchange.files import play as logged_play
from tests.recount import all_games, assert_equal_to_a_recount
from tests.support import play

CARD = b"2026-03-14\nHole,Ann,Bo\n1,10,8\n2,0,-2\n"
TOTALS = b"Date,Ann,Cy\n,70,60\n2026-03-15,40,50\n2026-03-15,40,50\n"
CABIN = rules_from_data({"base": "nine", "name": "Cabin rules"})


def bring(group, data, **choices):
    plan = plan_import(group, data, Choices(**choices))
    if plan.reading.copy:
        merge = plan_copy(group, plan.reading.copy, again=choices.get("again", False))
        return take_copy(group, "scores.csv", merge)
    return run_import(group, "scores.csv", plan)


def rows_in(table):
    return db.session.scalar(select(func.count()).select_from(table))


def names(group):
    return sorted(player.name for player in known_players(group))


def statistics(client):
    listed = client.api("GET", "/players").json["players"]
    return {each["name"]: (each["games"], each["wins"], each["holes"]) for each in listed}


def test_imported_numbers_are_final_whatever_the_rules(group):
    rules = replace(preset("skyjo", "under-score"), ends_at=9)
    bring(group, CARD, rules=rules)
    [stored] = all_games().values()
    assert stored.card.complete
    assert [standing.total for standing in stored.card.standings] == [10, 6]


def test_totals_count_for_games_and_wins_and_not_for_holes(group, owner):
    bring(group, CARD)
    bring(group, TOTALS)
    assert statistics(owner) == {"Ann": (4, 2, 2), "Bo": (1, 1, 2), "Cy": (3, 1, 0)}
    assert [stored.game.played_on for stored in all_games().values()].count(None) == 1
    assert_equal_to_a_recount()


def test_the_same_file_adds_nothing_and_a_longer_one_adds_the_rest(group):
    assert bring(group, TOTALS)
    assert bring(group, TOTALS.replace(b",", b";").lower()) is None
    assert rows_in(GameRow) == 3
    bring(group, TOTALS + b"2026-03-15,40,50\n2026-03-16,40,50\n")
    assert rows_in(GameRow) == 5
    bring(group, TOTALS, again=True)
    assert rows_in(GameRow) == 8
    assert bring(add_group("Others"), TOTALS)


def test_our_own_exports_add_nothing_to_the_group_that_they_came_from(group):
    play(group, [[5, 6]])
    for kind in ("csv", "xlsx", "json"):
        assert bring(group, export_group(group, kind)) is None
    bring(group, export_group(group, "json"), again=True)
    assert rows_in(GameRow) == 2


def test_a_game_that_was_logged_in_bg_stats_does_not_come_back_as_a_second(group):
    play(group, [[5, 6]])
    logged = [logged_play("5", "6", uuid=each) for each in "ab"]
    bring(group, bgstats(*logged, logged_play("5", "7", uuid="c")))
    assert rows_in(GameRow) == 3
    assert bring(group, bgstats(*logged)) is None


def test_a_name_in_the_file_can_be_a_known_player(group, owner):
    play(group, [[5, 6]], names=["Anne", "BO"])
    plan = plan_import(group, CARD, Choices({"take": "both"}, same={"ann": "anne"}))
    assert [(each.player, each.known) for each in plan.names] == [("Anne", True), ("BO", True)]
    run_import(group, "scores.csv", plan)
    assert statistics(owner) == {"Anne": (2, 1, 3), "BO": (2, 1, 3)}
    assert bring(group, CARD) is None
    with pytest.raises(InputError, match="cannot both be BO: they played each other on 14 March"):
        bring(group, CARD, same={"Ann": "Bo"})


def test_a_file_with_a_question_saves_nothing(group):
    with pytest.raises(InputError, match="cell C8"):
        bring(group, CARD + b"\nHole,Ann,Bo\n1,2,3\n2,4,1O")
    assert (rows_in(GameRow), rows_in(Import), names(group)) == (0, 0, [])


def test_undo_takes_back_all_that_came_and_nothing_else(group, owner):
    play(group, [[5, 6]], names=["Ann", "Di"])
    before = statistics(owner), seen_in(group)
    first = bring(group, as_archive([FULL_GAME], {"Old Ed": True}, [CABIN]))
    second = bring(group, TOTALS)
    assert [each.games for each in past_imports(group)] == [3, 1]
    with pytest.raises(NotFoundError):
        undo_import(add_group("Others"), first)
    undo_import(group, first)
    assert (names(group), saved_rules(group)) == (["Ann", "Cy", "Di"], {})
    assert_equal_to_a_recount()
    merge_players(group, *(p.id for n in ("Cy", "Di") for p in known_players(group) if p.name == n))
    undo_import(group, second)
    assert (statistics(owner), seen_in(group)) == before
    assert (rows_in(GameRow), rows_in(ChangeRow), past_imports(group)) == (1, 2, [])
    assert bring(group, TOTALS)


def test_an_archive_gives_the_same_games_and_does_not_overwrite_rules(group):
    save_rules(group, replace(CABIN, notes="Ours"))
    archive = as_archive([FULL_GAME], {"Old Ed": True}, [CABIN])
    bring(group, archive)
    assert get_game(group, "game-1").game == FULL_GAME
    assert [each.name for each in saved_rules(group).values()] == ["Cabin rules", "Cabin rules 2"]
    assert [each.name for each in known_players(group) if each.hidden] == ["Old Ed"]
    assert bring(group, archive) is None


def test_a_deleted_game_goes_in_the_archive_as_deleted_and_in_no_spreadsheet(group):
    gone = play(group, [[5, 6]])
    set_deleted(group, gone.uuid, deleted=True)
    assert b"Ann" not in export_group(group, "csv")
    others = add_group("Others")
    bring(others, export_group(group, "json"))
    assert get_game(others, gone.uuid, even_deleted=True).deleted
    assert_equal_to_a_recount()


def before_the_commit(monkeypatch, action):
    """Runs `action` when an import has written its games, and still holds the lock."""

    def insert_then_act(*arguments):
        insert_games(*arguments)
        action()

    for module in (importing, storing):
        monkeypatch.setattr(module, "insert_games", insert_then_act)


def give_up_on_the_lock_soon(monkeypatch):
    monkeypatch.setattr(locks, "BUSY_SECONDS", 0.05)
    db.engine.dispose()


def test_pages_open_during_an_import_and_show_none_of_it(group, owner, monkeypatch):
    pages = []
    paths = ("/", "/games", "/players", "/deleted", "/files", f"/games/{owner.start()}")
    owner.get("/")  # The first visit makes the group's link for other phones.
    before_the_commit(monkeypatch, lambda: pages.extend(map(owner.text, paths)))
    bring(group, TOTALS)
    assert len(pages) == len(paths)
    assert not any(">Cy<" in page or "scores.csv" in page for page in pages)
    assert "scores.csv" in owner.text("/files")


def test_a_hand_waits_for_an_import_and_is_then_saved(group, owner, monkeypatch):
    game, replies = owner.start(), []
    save = threading.Thread(target=lambda: replies.append(owner.put(game, 1, 1, 7).status_code))

    def start_saving():
        save.start()
        save.join(0.05)
        assert replies == []

    before_the_commit(monkeypatch, start_saving)
    bring(group, TOTALS)
    save.join()
    assert replies == [200]
    assert owner.game(game)["players"][0]["scores"][0] == 7


def test_a_program_that_has_waited_too_long_is_told_to_send_again(group, owner, monkeypatch):
    game, replies = owner.start(), []
    give_up_on_the_lock_soon(monkeypatch)
    before_the_commit(monkeypatch, lambda: replies.append(owner.put(game, 1, 1, 7, id="mine")))
    bring(group, TOTALS)
    assert [(each.status_code, each.headers["Retry-After"]) for each in replies] == [(503, "5")]
    assert owner.put(game, 1, 1, 7, id="mine").json["players"][0]["scores"][0] == 7


def test_games_are_scored_before_the_lock_is_taken(group, monkeypatch):
    def note_and_score(game):
        transactions.append(db.session.info.get("transaction"))
        return score_game(game)

    transactions = []
    monkeypatch.setattr(saving, "score_game", note_and_score)
    undo_import(group, import_id := bring(group, CARD))
    bring_back_import(group, import_id)
    assert transactions == [None, None]


def cut_off():
    raise KeyboardInterrupt


def test_an_import_that_is_cut_off_leaves_nothing(group, monkeypatch):
    before_the_commit(monkeypatch, cut_off)
    with pytest.raises(KeyboardInterrupt):
        bring(group, as_archive([FULL_GAME] * 2, {"Old Ed": True}, [CABIN]))
    assert (names(group), saved_rules(group)) == ([], {})
    assert (rows_in(Import), rows_in(GameRow), rows_in(ChangeRow)) == (0, 0, 0)


def test_an_import_stays_undone_if_bringing_it_back_is_cut_off(group, monkeypatch):
    undo_import(group, import_id := bring(group, TOTALS))
    with monkeypatch.context() as patched:
        before_the_commit(patched, cut_off)
        with pytest.raises(KeyboardInterrupt):
            bring_back_import(group, import_id)
    assert (names(group), past_imports(group), rows_in(GameRow)) == ([], [], 0)
    bring_back_import(group, import_id)
    assert (rows_in(Import), rows_in(GameRow)) == (1, 3)


def test_two_hosts_with_the_same_file_add_it_once(group):
    plans = [plan_import(group, TOTALS, Choices()) for _ in range(2)]
    run_import(group, "scores.csv", plans[0])
    with pytest.raises(BusyError, match="another import"):
        run_import(group, "scores.csv", plans[1])
    assert rows_in(GameRow) == 3


@pytest.mark.sqlite_only
def test_heavy_work_takes_turns_and_few_may_wait(app, group, owner, monkeypatch):
    monkeypatch.setattr(job_lock, "PAGE_WAIT_SECONDS", 0.05)
    with job_lock.file_job_lock():
        assert owner.get("/files/games.csv").status_code == 429
        assert owner.put(owner.start(), 1, 1, 5).status_code == 200
    assert owner.get("/files/games.csv").status_code == 200
    app.extensions["file_jobs"] = threading.BoundedSemaphore(0)
    assert owner.get("/files/games.csv").status_code == 429


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({"blank-dates": "above"}, {}),
        ({"dates": "month-first"}, {}),
        ({"cell:B2": "44", "column:D": "left-out"}, {}),
        ({}, {"zeros": "absent", "blank-dates": "above"}),
        ({"encoding": "cp1250"}, {}),
    ],
)
def test_a_grown_sheet_adds_only_its_new_games_whatever_was_answered(group, first, second):
    sheet = "Date,Ann,Søren,Cy\n03/04/2026,40,52,0\n,61,38,47\n".encode("cp1252")
    usual = {"blank-dates": "none", "zeros": "scores"}
    bring(group, sheet, answers=usual | {"dates": "day-first"} | first)
    bring(group, sheet + b"13/04/2026,40,52,55\n", answers=usual | second)
    assert rows_in(GameRow) == 3


@pytest.mark.parametrize(("first", "second"), [("holes", "games"), ("games", "holes")])
def test_a_grown_sheet_adds_no_row_again_when_it_is_parted_otherwise(group, first, second):
    sheet = b"Date,Ann,Bo\n2026-03-14,4,5\n2026-03-14,4,5\n2026-03-14,9,2\n"
    bring(group, sheet, answers={"rows": first})
    grown = plan_import(group, sheet + b"2026-03-15,9,2\n", Choices({"rows": second}))
    assert [each.game.played_on.day for each in grown.new] == [15]


@pytest.mark.both_databases
@pytest.mark.parametrize("order", [(0, 1, 2), (1, 0, 2), (2, 0, 1)])
def test_undoing_imports_in_any_order_leaves_no_empty_players(group, order):
    done = [bring(group, data) for data in (CARD, TOTALS, b"Ann,45\nBo,50\nCy,60")]
    for at in order:
        undo_import(group, done[at])
    assert names(group) == []


def test_seasons_go_in_the_archive_and_out_again_with_its_undo(group):
    winter, summer = (
        Season(name, date(2026, n, 1), date(2026, n, 28))
        for name, n in (("Winter", 1), ("Summer", 7))
    )
    others = add_group("Others")
    for owner, season in ((group, winter), (group, summer), (others, summer)):
        save_season(owner, season)
    import_id = bring(others, export_group(group, "json"))
    assert set(all_seasons(others).values()) == {winter, summer}
    undo_import(others, import_id)
    assert list(all_seasons(others).values()) == [summer]
