"""A paper sheet fills a game that was started, or gives only its totals."""

import random
import re
from dataclasses import replace

import pytest

from scorekeeper.engine import preset, with_options
from scorekeeper.services.access.groups import add_group
from scorekeeper.services.play import game_settings, hands
from scorekeeper.services.play.changing import Write
from scorekeeper.services.play.games import get_game
from scorekeeper.services.play.paper import TypedSheet, fill_in, players_in, sheet_of
from scorekeeper.web.game.live import pad_view
from tests.clock import TODAY
from tests.copies import seen_in, send
from tests.support import deal, play
from tests.web.game.forms import game_of, marked, opened, words
from tests.web.pages import column

# These cards count 6.
CARDS = "7 2 K / 7 3 A"


@pytest.fixture
def game(owner):
    """Ann went out on hole 1 and was beaten, which doubled her 6. She has entered hole 2 too."""
    rules = {"name": "Doubles", "base": "six", "going_out": {"times": 2}}
    game = owner.start(holes=3, rules=rules)
    owner.put(game, 1, 1, CARDS, went_out=True)
    owner.put(game, 1, 2, 4)
    owner.put(game, 2, 1, CARDS, went_out=True)
    return game


def page_of(owner, game):
    return opened(owner, f"/games/{game}/paper")


def save(owner, game, page, boxes, **fields):
    typed = {f"box-{hole}-{seat}": text for (hole, seat), text in boxes.items()}
    return owner.post(f"/games/{game}/paper", page | typed | fields)


REST = {(2, 2): "1", (3, 1): "20", (3, 2): "−2"}


def test_the_rest_is_saved_as_typed_and_untouched_cards_stay(owner, group, game):
    page = page_of(owner, game)
    assert [page[f"box-{box}"] for box in ("1-1", "1-2", "2-1", "2-2")] == [
        ["12"],
        ["4"],
        ["6"],
        [""],
    ]
    assert "Check hole 2 against the paper" in owner.text(f"/games/{game}/paper")
    before = get_game(group, game)
    assert game_of(save(owner, game, page, REST)) == game
    after = get_game(group, game)
    assert column(owner, game, "total") == [12 + 6 + 20, 4 + 1 - 2]
    assert after.card.complete
    assert before.game.hands.items() <= after.game.hands.items()
    assert after.game.final_holes == {2, 3}
    assert not after.game.adjustments
    assert after.revision == before.revision + 1


def test_a_sheet_is_one_change_that_can_be_undone(owner, group, game):
    before = get_game(group, game)
    save(owner, game, page_of(owner, game), REST | {(4, 1): "1", (4, 2): "away"})
    assert get_game(group, game).card.holes_counted == 4
    log = words(owner.text(f"/games/{game}/log"))
    assert "Hole 3, Ann: 20" in log
    assert "From a paper sheet" in log
    owner.post(f"/games/{game}/log/{before.revision + 1}")
    assert get_game(group, game).game == before.game


def test_holes_left_empty_are_then_played_by_the_rules(owner, game):
    save(owner, game, page_of(owner, game), {(2, 2): "1"})
    assert "goes on at hole 3" in owner.text(f"/games/{game}")
    owner.put(game, 3, 1, 5, went_out=True)
    owner.put(game, 3, 2, 0)
    assert column(owner, game, "total") == [12 + 6 + 10, 5]


def test_a_hole_stays_under_the_rules_while_they_agree_with_the_sheet(owner, group, game):
    cards = get_game(group, game).game.hands[1, 1]
    save(owner, game, page_of(owner, game), {(1, 2): "5"})
    assert column(owner, game, "total") == [12, 5]
    assert get_game(group, game).game.hands[1, 1] == cards
    owner.put(game, 1, 1, 7, shown=CARDS)
    assert column(owner, game, "total") == [14, 5]
    owner.put(game, 1, 1, 3, shown=7)
    assert column(owner, game, "total") == [3, 5]


def test_a_penalty_that_only_the_sheet_gives_goes_when_its_hand_is_corrected(owner, group, game):
    """By the rules, Bo's 9 would not beat Ann's 6. Her adjustment is her own, and stays."""
    hands.adjust_score(group, game, 1, 1, 1, "Peeked")
    save(owner, game, page_of(owner, game), {(1, 2): "9"})
    assert column(owner, game, "total") == [12 + 1, 9]
    corrected = hands.record_hand(group, game, 1, 1, 3, Write(shown=12))
    assert column(owner, game, "total") == [3 + 1, 9]
    assert corrected.game.adjustments == {(1, 1): (1, "Peeked")}


def test_a_score_that_another_phone_saved_is_shown_before_it_is_replaced(owner, group, game):
    page = page_of(owner, game)
    owner.put(game, 3, 1, 7)
    owner.put(game, 1, 2, 5, shown=4)
    before = get_game(group, game)
    for asked in [save(owner, game, page, REST, **fields) for fields in ({}, {"grow": "holes"})]:
        assert asked.status_code == 409
        assert "Ann’s hole 3 has been saved as 7" in words(asked.text)
        assert marked(asked) == [("box-3-1", "20")]
    assert get_game(group, game).revision == before.revision
    game_of(save(owner, game, opened(asked), {}))
    assert column(owner, game, "total") == [38, 5 + 1 - 2]


def test_cards_that_another_phone_saved_stay_if_the_paper_agrees(owner, group, game):
    page = page_of(owner, game)
    owner.put(game, 3, 1, CARDS)
    game_of(save(owner, game, page, REST | {(3, 1): "6"}))
    saved = get_game(group, game).game.hands
    assert saved[3, 1] == saved[1, 1]


def test_back_cannot_undo_a_later_correction(owner, game):
    page = page_of(owner, game)
    save(owner, game, page, REST)
    owner.put(game, 3, 1, 2, shown=20)
    assert save(owner, game, page, REST).status_code == 409
    assert column(owner, game, "total") == [20, 3]


def test_scores_do_not_go_to_a_player_who_took_the_seat_meanwhile(owner, game):
    page = page_of(owner, game)
    owner.post(f"/games/{game}/seats/2", {"name": "Cy", "head_start": 0})
    asked = save(owner, game, page, REST)
    assert asked.status_code == 409
    assert "The players have changed" in asked.text
    assert opened(asked)["box-3-1"] == ["20"]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({(2, 2): ""}, "Bo’s score on hole 2 is missing"),
        ({(1, 1): ""}, "Ann’s score on hole 1 is missing"),
        ({(3, 2): "4x"}, "must be a whole number, not “4x”"),
        ({(3, 2): "1000"}, "from −999 to 999"),
        ({(3, 1): "away", (3, 2): "away"}, "Someone must play hole 3"),
    ],
)
def test_a_wrong_box_saves_nothing_and_keeps_the_typing(owner, group, game, typed, message):
    before = get_game(group, game)
    refused = save(owner, game, page_of(owner, game), REST | typed)
    assert refused.status_code == 422
    assert message in words(refused.text)
    for (hole, seat), text in (REST | typed).items():
        assert opened(refused)[f"box-{hole}-{seat}"] == [text]
    assert get_game(group, game).revision == before.revision


def test_a_game_to_a_total_ends_with_the_sheet_that_reaches_it(owner, group):
    game = owner.start(rules="skyjo")
    save(owner, game, page_of(owner, game), {(1, 1): "60", (1, 2): "5"})
    assert not get_game(group, game).card.finished
    rest = {(2, 1): "45", (2, 2): "5", (3, 1): "1", (3, 2): "5"}
    save(owner, game, page_of(owner, game), rest)
    assert get_game(group, game).card.complete
    assert column(owner, game, "total") == [106, 15]


def test_a_game_to_a_total_stays_over_when_a_row_too_many_is_emptied(owner, group):
    game = owner.start(rules="skyjo")
    save(owner, game, page_of(owner, game), {(1, 1): "105", (1, 2): "5", (2, 1): "1", (2, 2): "1"})
    for seat in (1, 2):
        hands.clear_hand(group, game, 2, seat)
    assert [each.total for each in get_game(group, game).card.winners] == [5]


@pytest.mark.parametrize("began_on_paper", [False, True])
def test_a_hole_that_was_removed_is_played_by_the_rules_when_added_again(
    owner, group, began_on_paper
):
    if began_on_paper:
        sheet = {"player": ["Ann", "Bo"], "hole-1": [0, 0], "hole-2": [0, 0]}
        game = game_of(owner.post("/paper", sheet | {"rules": "six", "options": "under-score"}))
        game_settings.set_length(group, game, 3, TODAY)
    else:
        game = owner.start(holes=1, **{"with": ["under-score"]})
        save(owner, game, page_of(owner, game), {(n, seat): "0" for n in (1, 2) for seat in (1, 2)})
    for seat in (1, 2):
        hands.clear_hand(group, game, 2, seat)
    for holes in (1, 2):
        game_settings.set_length(group, game, holes, TODAY)
    owner.put(game, 2, 1, 5, went_out=True)
    owner.put(game, 2, 2, 0)
    assert column(owner, game, "total") == [5 + 20, 0]


def test_a_game_from_paper_takes_no_new_hole_with_an_empty_box(owner):
    game = game_of(owner.post("/paper", {"player": ["Ann", "Bo"], "hole-1": [1, 2]}))
    refused = save(owner, game, page_of(owner, game), {(2, 1): "3"})
    assert refused.status_code == 422
    assert "Bo’s score on hole 2 is missing" in words(refused.text)


def test_a_score_too_large_for_a_hand_is_not_kept_as_one(owner):
    game = owner.start(rules={"name": "Tenfold", "base": "six", "going_out": {"times": 10}})
    owner.put(game, 1, 1, 120, went_out=True)
    owner.put(game, 1, 2, 4)
    refused = save(owner, game, page_of(owner, game), {(1, 2): "130"})
    assert refused.status_code == 422
    assert "Correct hole 1 on the game’s page" in words(refused.text)


def test_a_game_that_was_ended_early_gets_its_winner(owner, group, game):
    owner.post(f"/games/{game}/end")
    save(owner, game, page_of(owner, game), REST)
    stored = get_game(group, game)
    assert not stored.game.ended_early
    assert [each.seat.name for each in stored.card.winners] == ["Bo"]


def test_every_box_scores_what_the_sheet_said_whatever_the_rules(group):
    chance = random.Random(1)
    rules = replace(with_options(preset("six"), ["under-score"]), lowest_bonus=-3, zero_hand=9)
    boxes = [(hole, seat) for hole in (1, 2, 3) for seat in (1, 2)]
    for _ in range(8):
        rows = [[chance.choice([0, 9, deal(chance), None]) for _ in "ab"] for _ in "abc"]
        stored = play(group, rows, rules=rules)
        stored = hands.record_out(group, stored.uuid, 1, 1)
        shown = sheet_of(stored)
        typed = {
            box: str(chance.choice([9, 50]))
            for box in boxes
            if box not in shown or chance.random() < 0.3
        }
        filled = fill_in(group, stored.uuid, TypedSheet(typed, shown, players_in(stored)))
        assert sheet_of(filled) == shown | typed
        assert not filled.game.adjustments
        for hole, seat in stored.game.hands.keys() - typed.keys():
            score = stored.card.holes[hole - 1].score(seat)
            if not score.extras and score.entry != rules.zero_hand:
                assert filled.game.hands[hole, seat] == score.entry


def test_a_filled_game_merges_into_a_copy_of_its_start(owner, group, game):
    other = add_group("Other phone")
    send(group, other)
    save(owner, game, page_of(owner, game), REST)
    assert not send(group, other).questions
    assert seen_in(other) == seen_in(group)
    assert [each.total for each in get_game(other, game).card.standings] == [38, 3]


def test_the_plain_form_offers_unfinished_games_and_saves_into_none(owner, game):
    abandoned = owner.start(["Cy", "Di"])
    owner.put(abandoned, 1, 1, 3)
    asked = owner.post("/new", opened(owner, "/new") | {"player": ["Cy", "Ed"], "known": "Cy"})
    instead = game_of(owner.post("/new", opened(asked) | {"answer": "instead"}))
    made = game_of(owner.post("/paper", {"player": ["Ann", "Bo"], "hole-1": [1, 2]}))
    assert made != game
    offered = re.findall(r'href="/games/([^/]+)/paper"', owner.text("/paper"))
    assert set(offered) == {game, abandoned, instead}


TOTALS = {"player": ["Ann", "", "Bo"], "total": ["1200", "", "−3"], "totals_only": "y"}


def test_only_the_switch_makes_a_game_totals_only(owner, group):
    both = TOTALS | {"hole-1": ["5", "", "6"]}
    totals = get_game(group, game_of(owner.post("/paper", both))).game
    assert [seat.stated_total for seat in totals.seats] == [1200, -3]
    assert not totals.hands
    del both["totals_only"]
    holes = get_game(group, game_of(owner.post("/paper", both))).game
    assert not holes.totals_only
    assert holes.hands == {(1, 1): 5, (1, 2): 6}


@pytest.mark.parametrize(
    ("total", "message"),
    [
        (["4"], "Bo’s total is missing"),
        (["4", "5", "6"], "Column 2 has scores but no name"),
        (["away", "", "6"], "Ann’s total must be a whole number"),
        (["10000", "", "6"], "from −9999 to 9999"),
    ],
)
def test_a_wrong_total_is_refused(owner, total, message):
    refused = owner.post("/paper", TOTALS | {"total": total})
    assert refused.status_code == 422
    assert message in words(refused.text)
    assert opened(refused)["totals_only"] == ["y"]


def test_totals_can_be_corrected_afterwards(owner):
    game = game_of(owner.post("/paper", TOTALS))
    assert f"/games/{game}/paper" in owner.text(f"/games/{game}")
    page = page_of(owner, game)
    game_of(save(owner, game, page, {(0, 1): "-12"}))
    assert column(owner, game, "total") == [-12, -3]
    assert "Ann’s total: −12 (was 1200)" in words(owner.text(f"/games/{game}/log"))
    assert save(owner, game, page, {(0, 1): "7"}).status_code == 409


def test_a_hole_that_is_taken_as_written_says_so_if_the_rules_have_a_penalty(owner, group, game):
    def says_so(game, hole):
        on_the_pad = pad_view(get_game(group, game), None)["sums"].get(f"{hole}-1", "")
        details = owner.get(f"/games/{game}/holes/{hole}/seats/1").text
        assert "Adjust this score" in details
        return ["Taken as written" in each for each in (on_the_pad, details)]

    save(owner, game, page_of(owner, game), REST)
    assert says_so(game, 1) == [False, False]
    assert says_so(game, 2) == [True, True]
    plain = owner.start(holes=1, players=["Cy", "Di"])
    save(owner, plain, page_of(owner, plain), {(1, 1): "3", (1, 2): "4"})
    assert says_so(plain, 1) == [False, False]
