"""A game is never counted twice, and a sheet starts from what was chosen for it last time."""

from datetime import date

import pytest

from scorekeeper.engine import preset
from scorekeeper.services.errors import BusyError
from scorekeeper.services.files.import_plans import Choices, plan_import
from scorekeeper.services.files.importing import run_import
from scorekeeper.services.files.undoing_imports import bring_back_import, undo_import
from scorekeeper.services.play.game_settings import set_deleted
from scorekeeper.services.play.hands import adjust_score
from scorekeeper.services.play.merging import merge_players
from scorekeeper.services.play.roster import known_players, rename_player
from tests.history import game, store
from tests.recount import all_games, assert_equal_to_a_recount
from tests.support import play

CARD = "2026-03-14\nHole,Ann,Bo\n1,10,8\n2,0,-2\n"
CORRECT = {"take": "theirs"}


def plan(group, text, answers=None, **choices):
    return plan_import(group, text.encode(), Choices(answers or {}, **choices))


def bring(group, text, answers=None, **choices):
    return run_import(group, "scores.csv", plan(group, text, answers, **choices))


def asked(group, text, answers=None):
    [question] = plan(group, text, answers).reading.questions.values()
    return question


def totals():
    cards = (stored.card for stored in all_games().values())
    return [{each.seat.name: each.total for each in card.standings} for card in cards]


def player(group, name):
    return next(each.id for each in known_players(group) if each.name == name)


@pytest.mark.both_databases
@pytest.mark.parametrize(
    ("changed", "after"),
    [
        (CARD.replace("10,8", "1,8"), {"Ann": 1, "Bo": 6}),
        (CARD + "3,4,9\n", {"Ann": 14, "Bo": 15}),
        ("2026-03-14\nHole,Cy,Bo,Ann\n1,7,8,10\n2,1,-2,0", {"Ann": 10, "Bo": 6, "Cy": 8}),
    ],
    ids=["a score", "more holes", "a player more"],
)
def test_a_game_that_changed_in_the_file_is_corrected_and_undo_puts_it_back(group, changed, after):
    bring(group, CARD)
    question = asked(group, changed)
    assert "14 March 2026 is here as Ann 10, Bo 6 after 2 holes" in question.text
    assert next(iter(question.choices)) == "theirs"
    import_id = bring(group, changed, {question.key: "theirs"})
    assert totals() == [after]
    assert_equal_to_a_recount()
    assert bring(group, changed) is None
    assert bring(group, CARD) is None
    undo_import(group, import_id)
    assert totals() == [{"Ann": 10, "Bo": 6}]
    assert asked(group, changed).key == question.key
    bring_back_import(group, import_id)
    assert totals() == [after]


def test_a_game_that_differs_can_be_added_or_left_out(group):
    other = CARD.replace("10,8\n2,0,-2", "7,9\n2,3,1")
    bring(group, CARD)
    assert next(iter(asked(group, other).choices)) == "both"
    assert bring(group, other, {"take": "ours"}) is None
    bring(group, other, {"take": "both"})
    assert bring(group, other) is None
    assert totals() == [{"Ann": 10, "Bo": 6}, {"Ann": 10, "Bo": 10}]


def test_a_second_game_of_the_day_is_no_question_and_the_likest_game_is_corrected(group):
    sheet = "Date,Ann,Bo\n2026-03-14,40,50\n"
    bring(group, sheet)
    bring(group, sheet + "2026-03-14,61,33\n")
    bring(group, "Date,Ann,Bo\n2026-03-14,9,70\n2026-03-14,16,33\n2026-03-14,40,50", CORRECT)
    assert [tuple(each.values()) for each in totals()] == [(40, 50), (16, 33), (9, 70)]


def test_a_game_that_was_played_in_the_app_adds_nothing_or_is_asked(group):
    stored = play(group, [["7 2 K / 7 3 A", 8], [0, -2]], rules=preset("six"))
    day = stored.game.played_on
    same = f"{day}\nHole,Bo,Ann\n1,8,6\n2,-2,0"
    assert bring(group, same) is None
    assert bring(group, f"Date,Ann,Bo\n{day},6,6") is None
    import_id = bring(group, same.replace("1,8", "1,9"), CORRECT)
    [corrected] = all_games().values()
    assert (corrected.game.rules, totals()) == (stored.game.rules, [{"Ann": 6, "Bo": 7}])
    undo_import(group, import_id)
    assert [each.game for each in all_games().values()] == [stored.game]


def test_a_correction_keeps_the_cards_that_agree_and_names_what_it_drops(group):
    stored = play(group, [["7 2 K / 7 3 A", "5 2 K / 5 3 2"], [0, -2]], rules=preset("six"))
    day = stored.game.played_on
    sheet = f"{day}\nHole,Bo,Ann\n1,9,6\n2,-2,0"
    assert "Correcting it drops the cards of 1 hand." in asked(group, sheet).text
    totals_only = asked(group, f"Date,Ann,Bo\n{day},6,9").text
    assert "drops its scores for each hole and the cards of 2 hands" in totals_only
    bring(group, sheet, CORRECT)
    [corrected] = all_games().values()
    assert corrected.game.hands[1, 2] == stored.game.hands[1, 1]
    assert totals() == [{"Ann": 6, "Bo": 7}]
    assert_equal_to_a_recount()


def test_one_question_for_many_games_counts_those_that_would_lose_details(group):
    days = [date(2026, 3, day) for day in range(1, 12)]
    for day in days:
        play(group, [[5, 6]], played_on=day)
    sheet = "Date,Ann,Bo" + "".join(
        f"\n{day},{40 + day.day * 3 % 7},{50 + day.day * 5 % 9}" for day in days
    )
    assert "other details from 10 of those" in asked(group, sheet).text


def test_a_game_that_grew_is_recognised_under_a_new_name(group):
    bring(group, CARD)
    assert asked(group, CARD.replace("Bo", "Bob") + "3,4,9").key == "player:Bob"


def test_a_game_that_has_since_been_given_its_date_is_corrected(group):
    bring(group, CARD.partition("\n")[2])
    question = asked(group, CARD)
    assert (question.likely, "dated 14 March 2026" in question.text) == ("theirs", True)
    bring(group, CARD, CORRECT)
    assert [each.game.played_on for each in all_games().values()] == [date(2026, 3, 14)]
    assert bring(group, CARD) is None


@pytest.mark.both_databases
@pytest.mark.parametrize("sheet", [CARD, "Date,Ann,Bo\n2026-03-14,40,52\n2026-03-21,61,38"])
def test_a_game_whose_date_was_corrected_is_asked(group, sheet):
    bring(group, sheet)
    before, redated = all_games().keys(), sheet.replace("03-14", "04-13")
    question = asked(group, redated)
    assert "game of 14 March 2026 is here" in question.text
    assert "dated 13 April 2026" in question.text
    assert question.likely == "theirs"
    assert len(plan(group, redated, {"take": "both"}).new) == 1
    bring(group, redated, CORRECT)
    assert all_games().keys() == before
    assert max(each.game.played_on for each in all_games().values()) == date(2026, 4, 13)
    assert_equal_to_a_recount()
    assert bring(group, redated) is None


NIGHTS = "Date,Ann,Bo\n2026-03-07,61,38\n2026-03-14,40,52\n"
LONG_CARD = CARD + "3,4,9\n4,12,1\n5,0,7\n"


@pytest.mark.parametrize(
    "earlier",
    [[NIGHTS], [NIGHTS[:29], NIGHTS], [LONG_CARD]],
    ids=["with other games", "alone, as a sheet grew", "the file's only game"],
)
def test_a_game_whose_date_and_one_score_were_both_corrected_is_asked(group, earlier):
    for sheet in earlier:
        bring(group, sheet)
    before = all_games().keys()
    mended = earlier[-1].replace("03-14", "04-13").replace("40,", "41,").replace("10,8", "1,8")
    assert "game of 14 March 2026 is here" in asked(group, mended).text
    bring(group, mended, CORRECT)
    assert all_games().keys() == before
    assert max(each.game.played_on for each in all_games().values()) == date(2026, 4, 13)


@pytest.mark.sqlite_only
def test_a_corrected_card_is_asked_about_however_many_games_were_played_since(group):
    bring(group, LONG_CARD)
    store(group, *[game(Ann=[1], Bo=[2])] * 60)
    mended = LONG_CARD.replace("03-14", "04-13").replace("10,8", "1,8")
    assert "is here as Ann 26" in asked(group, mended).text


@pytest.mark.both_databases
def test_a_sheet_is_known_by_its_games_whatever_its_file_is_called(group):
    sheet = "Date,Ann,Bo"
    for week, night in enumerate(["03-07,61,38", "03-14,40,52", "03-21,47,55"]):
        sheet += f"\n2026-{night}"
        run_import(group, f"scores ({week}).csv", plan(group, sheet))
    mended = sheet.replace("03-21,47", "03-22,74")
    assert "game of 21 March 2026 is here" in asked(group, mended).text


def test_a_sheet_is_still_known_after_its_first_import_was_undone_and_brought_back(group):
    first = bring(group, NIGHTS)
    bring(group, NIGHTS + "2026-03-21,47,55")
    undo_import(group, first)
    bring_back_import(group, first)
    assert "game of 21 March 2026 is here" in asked(group, NIGHTS + "2026-03-22,74,55").text


def test_a_new_sheet_under_an_old_file_name_is_not_compared_with_the_old_one(group):
    for sheet in (NIGHTS, NIGHTS + "2026-03-21,47,55", "Date,Ann,Bo\n2027-01-02,30,31"):
        bring(group, sheet)
    assert len(plan(group, sheet + "\n2027-01-09,47,60").new) == 1


def test_a_new_night_is_no_question_even_with_a_total_that_was_scored_before(group):
    run_import(group, "holiday.csv", plan(group, "Date,Ann,Bo\n2025-08-01,40,70"))
    sheet = NIGHTS
    for night in ("", "2026-03-21,40,53\n", "2026-03-28,40,54\n", "2026-04-04,39,54\n"):
        sheet += night
        assert bring(group, sheet)
    assert len(plan(group, "Date,Ann,Bo\n2026-04-11,39,55").new) == 1


def test_a_game_from_the_app_is_known_under_another_date_or_none(group):
    play(group, [[10, 8], [0, -2]], played_on=date(2026, 3, 15))
    assert asked(group, CARD).likely == "theirs"
    bring(group, CARD.partition("\n")[2], CORRECT)
    assert [each.game.played_on for each in all_games().values()] == [date(2026, 3, 15)]


@pytest.mark.parametrize("label", ["Date,{}\n2026-03-14", "Game,{}\n1"])
def test_totals_whose_names_all_changed_are_asked(group, label):
    bring(group, label.format("Ann,Bo") + ",40,52")
    renamed = label.format("Mum,Dad") + ",40,52"
    assert list(plan(group, renamed).reading.questions) == ["player:Mum", "player:Dad"]
    assert bring(group, renamed, {"player:Mum": "Ann", "player:Dad": "Bo"}) is None
    assert asked(group, renamed, {"player:Mum": "Mum", "player:Dad": "Dad"}).likely == "theirs"


@pytest.mark.parametrize(
    "other",
    [
        "2026-04-01\nHole,Ann,Bo\n1,6,5\n2,4,1",
        "Date,Ann,Bo\n2026-04-01,40,52",
        "Date,Cy,Di\n2026-04-01,10,6",
        "Date,Ann,Bo\n2026-04-01,6,10",
    ],
    ids=["other holes", "one game of another sheet", "other players", "the other winner"],
)
def test_equal_totals_by_coincidence_are_another_game(group, other):
    bring(group, CARD)
    bring(group, "Date,Ann,Bo\n2025-03-14,40,52\n2025-03-21,61,38")
    assert len(plan(group, other).new) == 1


def test_a_deleted_game_stays_deleted_and_is_not_offered_for_correction(group):
    stored = play(group, [[5, 6]])
    set_deleted(group, stored.uuid, deleted=True)
    sheet = f"Date,Ann,Bo\n{stored.game.played_on},5,6"
    assert bring(group, sheet) is None
    assert len(plan(group, sheet + "1").new) == 1


def test_a_game_that_has_only_been_set_up_is_no_question(group):
    stored = play(group, [], holes=9)
    assert len(plan(group, f"Date,Ann,Bo\n{stored.game.played_on},5,6").new) == 1


def test_a_game_that_is_changed_after_the_plan_is_not_overwritten(group):
    bring(group, CARD)
    planned = plan(group, CARD + "3,4,9", CORRECT)
    adjust_score(group, planned.corrections[0].uuid, 1, 1, 5, "")
    with pytest.raises(BusyError):
        run_import(group, "scores.csv", planned)
    assert totals() == [{"Ann": 15, "Bo": 6}]


def test_a_changed_heading_is_asked_once_for_all_its_games(group):
    rows = "".join(
        f"2026-03-{day},{day * 7 % 50 + 20},{90 - day * 5 % 40}\n" for day in range(10, 25)
    )
    bring(group, "Date,Ann,Bo\n" + rows)
    renamed = f"Date,Ann,Bob\n{rows}2026-04-01,44,55"
    question = asked(group, renamed)
    assert list(question.choices) == ["Bo", "Bob"]
    assert "also for 14 more games" in asked(group, renamed, {question.key: "Bob"}).text
    bring(group, renamed, {question.key: "Bo"})
    assert totals()[15:] == [{"Ann": 44, "Bo": 55}]
    bring(group, renamed + "\n2026-04-02,31,32")
    assert totals()[16:] == [{"Ann": 31, "Bo": 32}]


def test_a_player_is_known_by_former_names_unless_they_played_each_other(group):
    play(group, [[5, 6]], names=["Ann", "Bo"])
    play(group, [[5, 6]], names=["Annie", "Cy"])
    rename_player(group, player(group, "Bo"), "Robert")
    merge_players(group, player(group, "Annie"), player(group, "Ann"))
    [ann] = {each.name for each in known_players(group)} - {"Robert", "Cy"}

    def players(heading, **choices):
        return [each.player for each in plan(group, f"Game,{heading}\n1,40,50", **choices).names]

    assert players("Annie,bo") == players("Ann,Bo") == [ann, "Robert"]
    assert players("Robert,Bo") == ["Robert", "Bo"]
    assert players("Cy,Bo", same={"Bo": "Bo"}) == ["Cy", "Bo"]


@pytest.mark.both_databases
def test_an_import_that_was_brought_back_has_the_last_choices(group):
    first = bring(group, "Date,Annie,Bo\n2026-03-07,61,38", same={"Annie": "Ann"})
    undo_import(group, first)
    bring(group, "Date,Annie,Bo\n2026-03-14,40,52", same={"Annie": "Nan"})
    bring_back_import(group, first)
    assert plan(group, "Date,Annie,Bo\n2026-03-21,47,55").names[0].player == "Ann"


def test_a_sheet_with_the_same_headings_starts_from_the_last_choices(group):
    def sheet(day):
        return f"Date,Annie,Bo,Oops,Owl\n2026-03-{day},50,60,5,3\n2026-03-{day},41,{day},0,9"

    answers = {"rows": "holes", "column:D1": "add"}
    first = bring(group, sheet(14), answers, same={"Annie": "Ann"}, not_players=frozenset({"Owl"}))
    second = bring(group, "Golf\n\n" + sheet(21))
    assert totals() == [{"Ann": 91, "Bo": 79}, {"Ann": 91, "Bo": 86}]
    told = plan(group, sheet(28), {"rows": "games", "column:D": "left-out"}, same={"Owl": "Owl"})
    assert [seat.stated_total for seat in told.new[0].game.seats] == [50, 60, 3]
    for each in (second, first):
        undo_import(group, each)
    assert len(plan(group, sheet(28), {"zeros": "scores", "rows": "games"}).names) == 4
