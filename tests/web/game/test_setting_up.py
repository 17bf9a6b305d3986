"""What real tables need, through the game's plain forms."""

import pytest

from scorekeeper.services.play import hands
from tests.web.game.forms import game_of, marked, opened, words
from tests.web.pages import column, fill, player_names, problem


@pytest.mark.parametrize("path", ["holes/1/seats/1/adjustment", "seats", "seats/1"])
def test_a_post_with_no_body_is_told_what_is_missing(owner, path):
    headers = {"X-CSRFToken": owner.csrf_token()}
    response = owner.browser.post(f"/games/{owner.start()}/{path}", headers=headers)
    assert "is missing" in problem(response)


def test_new_game_does_not_silently_take_a_second_bob_for_the_first(owner):
    owner.start(["Bob"])
    assert "Bob has played here before" in problem(owner.post("/new", {"player": "BOB"}))


def test_other_rules_show_their_effect_before_they_apply(owner):
    game = owner.start()
    fill(owner, game, ["2 3 K / 4 5 K", 9])
    change = f"/games/{game}/change-rules"
    preview = owner.post(change, {"rules": "six-classic"})
    assert "<td>14</td><td><b>10</b>" in preview.text
    assert column(owner, game, "total") == [14, 9]
    owner.post(change, {"rules": "six-classic", "sure": "yes"})
    assert column(owner, game, "total") == [10, 9]
    assert "do not fit" in problem(owner.post(change, {"rules": "four"}), 200)


@pytest.mark.parametrize(
    ("old", "new", "played", "said"),
    [
        ("skyjo", "six", 2, "the game is not over"),
        ("six", "skyjo", 2, "the game is over"),
        ("six", "skyjo", 3, "the game ends on hole 2"),
    ],
)
def test_other_rules_say_if_they_move_the_games_end(owner, old, new, played, said):
    game = owner.start(rules=old)
    for hole in range(1, played + 1):
        owner.put(game, hole, 1, 1, went_out=True)
        owner.put(game, hole, 2, 60)
    assert said in problem(owner.post(f"/games/{game}/change-rules", {"rules": new}), 200)


def test_other_rules_say_which_holes_stop_counting_in_a_game_that_ended_early(owner):
    game = owner.start()
    fill(owner, game, [1, 2])
    owner.post(f"/games/{game}/end")
    preview = owner.post(f"/games/{game}/change-rules", {"rules": "six", "options": "under-score"})
    assert "who went out on 1 hole" in problem(preview, 200)


def test_a_game_is_dated_and_gets_a_note(owner):
    game = owner.start()
    details = f"/games/{game}/details"
    assert "not a date" in problem(owner.post(details, {"played_on": "yesterday"}))
    owner.post(details, {"played_on": "2026-03-13", "note": "At the cabin"})
    assert [owner.game(game)[field] for field in ("date", "note")] == ["2026-03-13", "At the cabin"]


def test_a_game_is_ended_early_resumed_and_lengthened(owner):
    game = owner.start(holes=2)
    fill(owner, game, [1, 2])
    owner.post(f"/games/{game}/end")
    assert "Ended early, after 1 hole" in owner.text(f"/games/{game}")
    assert column(owner, game, "won") == [False, False]
    owner.post(f"/games/{game}/resume")
    fill(owner, game, [1, 2], [3, 4])
    assert "Hole 2 has scores" in problem(owner.post(f"/games/{game}/length", {"holes": "1"}))
    owner.post(f"/games/{game}/length", {"holes": "11"})
    assert "Hole 3 of 11" in owner.text(f"/games/{game}")


def test_a_deleted_game_is_brought_back_whole(owner):
    game = owner.start()
    fill(owner, game, [1, 2])
    owner.post(f"/games/{game}/delete")
    assert game not in owner.text("/")
    assert game in owner.text("/deleted")
    owner.post(f"/games/{game}/restore")
    assert column(owner, game, "total") == [1, 2]


def test_every_phone_that_taps_play_again_gets_the_same_game(owner, client_for):
    game = owner.start(holes=1)
    fill(owner, game, [1, 2])
    first, second = (each.post(f"/games/{game}/again") for each in (owner, client_for("scorer")))
    assert first.location == second.location != f"/games/{game}"


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ({"player": ["Ann", "ann "]}, "Two players are called “Ann”"),
        ({"player": ["Ann"], "holes": "other", "other_holes": "100"}, "1 to 99 holes"),
        ({"player": ["Ann"], "head_start": ["ten"]}, "Ann’s head start must be a whole number"),
        ({"player": ["Ann"], "rules": "seven"}, "no rules called “seven”"),
    ],
)
def test_a_bad_new_game_names_its_cause_and_keeps_the_names(owner, form, cause):
    response = owner.post("/new", {"holes": "9"} | form)
    assert cause in problem(response)
    assert 'name="player" value="Ann"' in response.text


def test_a_hidden_player_who_plays_again_is_shown_again(owner):
    [ann] = column(owner, owner.start(["Ann"]), "id")
    owner.post(f"/players/{ann}/hide")
    assert owner.api("GET", f"/players/{ann}").json["hidden"]
    owner.start(["Ann"])
    assert not owner.api("GET", f"/players/{ann}").json["hidden"]


def test_the_new_game_form_sent_twice_starts_one_game(owner):
    form = opened(owner, "/new") | {"player": ["Ann", "", "Bo"], "holes": "18", "dealer": "2"}
    first, second = owner.post("/new", form), owner.post("/new", form)
    assert first.location == second.location
    assert "Bo deals" in owner.text(first.location)


def test_a_game_at_half_past_eleven_bears_the_phones_date(owner):
    dates = []
    for offset in ("-720", "840"):
        owner.browser.set_cookie("utc_offset", offset)
        started = owner.post("/new", {"player": "Ann", "known": "Ann", "holes": "9"})
        dates.append(owner.game(game_of(started))["date"])
        owner.post(f"{started.location}/end")
    assert dates[0] < dates[1]


@pytest.mark.parametrize(
    ("path", "form", "boxes"),
    [
        ("/new", {"player": ["Ann", "Bo", "ann"]}, [("player", "ann")]),
        ("/new", {"player": ["Ann", "\u3164"]}, [("player", "\u3164")]),
        ("/new", {"player": ["Ann", "Bo"], "head_start": ["1", "-2"]}, [("head_start", "-2")]),
        ("/new", {"player": "Ann", "holes": "other", "other_holes": "²"}, [("other_holes", "²")]),
        ("/paper", {"player": ["A", "B"], "hole-1": ["—5", "²"]}, [("hole-1", "²")]),
        ("/paper", {"player": "A", "hole-1": "1", "hole-3": "3"}, [("hole-2", "")]),
    ],
)
def test_an_error_marks_its_own_box(owner, path, form, boxes):
    assert marked(owner.post(path, {"holes": "9"} | form)) == boxes


@pytest.mark.parametrize("path", ["/new", "/paper"])
def test_a_player_too_many_is_not_dropped_in_silence(owner, path):
    form = {"player": [f"P{n}" for n in range(25)], "hole-1": ["1"] * 25, "holes": "9"}
    assert "at most 24 players" in problem(owner.post(path, form))


def test_new_game_sent_again_unchanged_leads_to_its_game_whatever_has_happened(owner):
    form = opened(owner, "/new") | {"player": ["Ann", "Bo"]}
    game = game_of(owner.post("/new", form))
    fill(owner, game, [1, 2])
    owner.post(f"/games/{game}/seats", {"name": "Cy", "after": 2})
    assert game_of(owner.post("/new", form)) == game
    owner.post(f"/games/{game}/end")
    assert game_of(owner.post("/new", form)) == game


def test_new_game_sent_again_with_other_names_asks(owner):
    form = opened(owner, "/new")
    game = game_of(owner.post("/new", form | {"player": ["Anm"]}))
    asked = owner.post("/new", form | {"player": ["Ann"]})
    assert (asked.status_code, player_names(owner)) == (409, ["Anm"])
    assert game_of(owner.post("/new", opened(asked) | {"answer": "instead"})) == game
    assert player_names(owner) == ["Ann"]
    owner.post(f"/games/{game}/delete")
    asked = owner.post("/new", form | {"player": ["Ann"]})
    assert "Start over" not in asked.text
    assert game_of(owner.post("/new", opened(asked) | {"answer": "as-well"})) != game


@pytest.mark.parametrize(
    ("path", "typed"),
    [
        ("/new", {"player": ["Bob", "Ann"], "known": ["Bob", "Ann"]}),
        ("/paper", {"player": ["Bob", "Ann"], "hole-1": ["1", "2"]}),
    ],
)
def test_a_page_left_open_follows_a_renamed_player(owner, path, typed):
    [bob] = column(owner, owner.start(["Bob"], played_on="2020-01-01"), "id")
    form = opened(owner, path) | typed
    owner.post(f"/players/{bob}/rename", {"name": "Robert"})
    assert bob in column(owner, game_of(owner.post(path, form)), "id")
    assert player_names(owner) == ["Ann", "Robert"]


def test_a_page_left_open_follows_a_merged_player(owner):
    old = (owner.start([name], played_on="2020-01-01") for name in ("Bob", "Robert"))
    bob, robert = (column(owner, game, "id")[0] for game in old)
    form = opened(owner, "/new") | {"player": "Bob", "known": "Bob"}
    owner.post(f"/players/{bob}/merge?into={robert}")
    assert column(owner, game_of(owner.post("/new", form)), "id") == [robert]


@pytest.mark.parametrize(
    ("page", "theirs", "mine"),
    [
        ("details", {"note": "Theirs"}, {"played_on": "2020-01-01"}),
        ("seats/1", {"name": "Kid"}, {"name": "Ann", "head_start": 4}),
        ("length", {"holes": 18}, {"holes": 10}),
        ("change-rules", {"rules": "four"}, {"rules": "nine"}),
        ("seats/order", {"order": [2, 1], "dealer": 2}, {"order": [1, 2], "dealer": 2}),
    ],
)
def test_a_form_sent_late_leaves_anothers_change_alone(owner, page, theirs, mine):
    game = owner.start()
    path = f"/games/{game}/{page}"
    form = opened(owner, path) | mine
    assert owner.post(path, theirs).status_code == 303
    before = owner.game(game)
    assert "changed since the page opened" in problem(owner.post(path, form), 409)
    assert owner.game(game) == before


@pytest.mark.parametrize(
    ("path", "form", "hidden"),
    [
        ("/games/{}/seats", {"name": "Eve", "known": "Eve", "after": 1}, False),
        ("/games/{}/seats/1", {"name": "Eve", "known": "Eve"}, False),
        ("/paper", {"player": "Eve", "hole-1": "1"}, False),
        ("/paper", {"player": "Eve", "hole-1": "1", "played_on": "1999-01-01"}, True),
    ],
)
def test_every_way_of_playing_again_shows_a_hidden_player(owner, path, form, hidden):
    [eve] = column(owner, owner.start(["Eve"]), "id")
    owner.post(f"/players/{eve}/hide")
    today = opened(owner, "/paper")["played_on"]
    game_of(owner.post(path.format(owner.start()), {"played_on": today} | form))
    assert owner.api("GET", f"/players/{eve}").json["hidden"] == hidden


@pytest.mark.parametrize("path", ["/paper", "/games/{}/details"])
def test_a_date_in_the_future_gets_a_question(owner, path):
    path = path.format(owner.start())
    asked = owner.post(path, {"player": "Ann", "hole-1": "1", "played_on": "2226-03-14"})
    assert "14 March 2226 is in the future" in problem(asked)
    assert "future" in problem(owner.post(path, opened(asked) | {"played_on": "2227-03-14"}))
    assert owner.game(game_of(owner.post(path, opened(asked))))["date"] == "2226-03-14"


def test_more_holes_drop_a_play_off_only_after_saying_so(owner, group):
    game = owner.start(holes=1)
    fill(owner, game, [3, 3])
    length = f"/games/{game}/length"
    from_before = opened(owner, length) | {"holes": 2}
    hands.record_playoff(group, game, 1, {1: 4, 2: 5})
    asked = owner.post(length, from_before)
    assert "Adding a hole drops the play-off" in words(asked.text)
    assert column(owner, game, "won") == [True, False]
    done = owner.post(length, opened(asked), follow_redirects=True)
    assert "The play-off is dropped" in done.text
    assert owner.game(game)["holes"] == 2
