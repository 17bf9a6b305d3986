import html
import re
from contextlib import contextmanager
from datetime import date, timedelta

import pytest
from sqlalchemy import event

from scorekeeper.engine import preset
from scorekeeper.services.play.roster import known_players
from scorekeeper.store.database import db
from scorekeeper.web.history.views import game_extras
from tests.clock import TODAY
from tests.history import game, id_of, store, totals_only
from tests.web.history.pages import shared, words


@contextmanager
def queries():
    made = []

    def note(_connection, _cursor, statement, *_):
        made.append(statement)

    event.listen(db.engine, "before_cursor_execute", note)
    yield made
    event.remove(db.engine, "before_cursor_execute", note)


def test_a_players_page_has_their_figures_and_each_chart_as_a_table(owner, group):
    rules = preset("six", "under-score", "queen-of-spades")
    store(
        group,
        game(rules, Ann=["7 2 K / 7 2 *", 10], Bo=[5, 8], outs={1: 1, 2: 1}),
        *[game(rules, Ann=[2, 2], Bo=[3, 3], outs={1: 2, 2: 2})] * 2,
    )
    page = owner.text(f"/players/{id_of(group, 'Ann')}")
    for expected in (
        "Wins 2 2 of 3 won (67%)",
        "Average per hole 6.0 over 6 holes",
        "Has won the last 2",
        "Best game 4 2 holes",
        "Worst game 28",
        "Best hole −2 hole 1",
        "Matches per hand 2.00 2 in 1 hand",
        "Went out 33% 2 of 6 hands",
        "Paid for going out 50% 1 of 2 hands, 20 points in all",
        "Queen of Spades 0 times in 1 hand",
        "Bo 2 ahead 1 behind",
        "14 Mar 2026 2 14.0",
        "0 to 4 4",
    ):
        assert expected in words(page)
    assert page.count('<svg xmlns="http://www.w3.org/2000/svg" class="chart"') == 2
    assert 'aria-label="7 (matched), 2 (matched), king, 7 (matched), 2 (matched), joker"' in page


@pytest.mark.parametrize(
    "games",
    [
        [],
        [game(Ann=[1], holes=2)],
        [game(Ann=[], Bo=[], holes=9, ended_early=True)],
        [totals_only(None, Ann=4, Bo=9)] * 3,
        [game(Ann=[0, 0], played_on=None)] * 3,
        [game(Ann=["away", "away"], Bo=[-999, 999])],
    ],
    ids=["none", "unfinished", "no holes", "totals only", "alone", "away"],
)
def test_every_page_copes_with_a_thin_history(owner, group, games):
    paths = ["/players", "/games", "/leaderboard", "/leaderboard?by=wins", "/records"]
    paths += ["/solo", "/days/2026-03-14", "/records?to=2030-01-01", "/leaderboard?rules=all"]
    paths += ["/review?period=2026", "/leaderboard?by=steadiness", "/leaderboard?by=handicap"]
    paths += [f"/games/{each.uuid}" for each in store(group, *games)]
    paths += [f"/players/{each.id}" for each in known_players(group)]
    for path in paths:
        assert not re.search(r"\bNone\b|\bnan\b", words(owner.text(path))), path


def test_the_leaderboard_and_records_are_for_a_variant_and_a_period(owner, group):
    store(
        group,
        *[game(Ann=[2], Bo=[5], played_on=date(TODAY.year - 1, 12, 31))] * 3,
        *[game(Ann=[9], Bo=[4], played_on=date(TODAY.year, 1, 1))] * 3,
        game(preset("four"), Cy=[0], Bo=[0], played_on=TODAY),
    )
    assert "1st Bo 3 of 6 won 4.5" in words(owner.text("/leaderboard"))
    assert "1st Ann 3 of 3 won 2.0" in words(owner.text("/leaderboard?period=last-year"))
    assert "Bo and Cy are level" in owner.text("/leaderboard?rules=four")
    assert "Lowest game 2 Ann" in words(owner.text("/records"))
    assert "Lowest game 4 Bo" in words(owner.text("/records?period=this-year"))
    assert "Widest win by 5 Bo" in words(owner.text("/records"))
    assert re.search("Lowest game 0 Bo .{10,11} Cy", words(owner.text("/records?rules=four")))
    assert "No finished games of this kind" in owner.text("/records?rules=nine")
    assert owner.get("/records?period=never").status_code == 422


def test_the_list_of_games_keeps_its_filter_from_page_to_page(owner, group):
    store(group, game(Cy=[7]), *[game(Ann=[1], Bo=[2])] * 21, game(Cy=[7]))
    first = owner.text(f"/games?player={id_of(group, 'Ann')}")
    second = owner.text(html.unescape(re.search('rel="next" href="([^"]+)"', first)[1]))
    assert [page.count("Ann wins") for page in (first, second)] == [20, 1]
    assert "Cy finishes" not in first + second
    refused = owner.get("/games?from=2026-02-01&to=2026-01-01")
    assert (refused.status_code, 'value="2026-02-01"' in refused.text) == (422, True)


@pytest.mark.both_databases
def test_the_number_of_queries_does_not_grow_with_the_history(owner, group):
    def counts():
        found = []
        for path in (f"/players/{ann}", "/players", "/games", "/leaderboard", "/records"):
            with queries() as made:
                owner.text(path)
            found.append(len(made))
        return found

    store(group, game(Ann=[1], Bo=[2]))
    ann = id_of(group, "Ann")
    counts()
    short = counts()
    store(
        group,
        *(
            game(
                rules, played_on=date(2020, 1, 1) + timedelta(40 * n), Ann=hands, **{f"P{n}": hands}
            )
            for n in range(30)
            for rules in (preset("six"), preset("nine"))
            for hands in [[n] * (1 + n % 4)]
        ),
    )
    assert all(now <= before for now, before in zip(counts(), short, strict=True))


def test_a_table_in_mid_game_costs_the_history_no_query(group):
    [stored] = store(group, game(Ann=[1], Bo=[2], holes=9))
    with queries() as made:
        assert game_extras(stored) is None
    assert made == []


def test_a_finished_game_has_its_race_its_new_best_and_a_result_to_share(owner, group):
    _, stored = store(
        group, game(Ann=[9, 9]), game(Ann=[8, 1], Bo=[2, 12], Cy=[5, 4], head_starts=[0, 3])
    )
    page = owner.text(f"/games/{stored.uuid}")
    assert "A new personal best for Ann! 9 beats 18." in words(page)
    assert "Hole Ann Cy Bo 1 9 6 0 2 0 0 2" in words(page)
    assert shared(page)["text"].splitlines() == [
        "⛳ Six-card Golf",
        "2 holes, 14 March 2026",
        "",
        "Ann and Cy share the win with 9",
        "1st Ann: 9 🏆",
        "1st Cy: 9 🏆",
        "3rd Bo: 11 (head start 3)",
        "⭐ New personal best for Ann!",
        "⭐ The comeback: Ann was 9 behind after hole 1.",
        "⭐ The hole of the game: Ann scored 1 on hole 2.",
    ]


def test_games_alone_have_their_own_view_and_stay_out_of_the_groups(owner, group):
    store(group, *[game(Ann=[5], Bo=[8])] * 3, *[game(Bo=[0])] * 11)
    assert "Lowest game 5 Ann" in words(owner.text("/records"))
    assert "Lowest game 5 Ann" in words(owner.text("/records?from=2026-01-01"))
    assert "2nd Bo 0 of 3 won 8.0" in words(owner.text("/leaderboard"))
    page = words(owner.text(f"/players/{id_of(group, 'Bo')}"))
    assert "Recent form with the latest last 2nd 2nd 2nd" in page
    assert "Bo 2nd of 2 at Six-card Golf" in page
    assert "Bo 11 games · 0.0 a hole 0 best" in words(owner.text("/solo"))
    assert owner.text("/games?alone=1").count('class="game-row"') == 11


def test_a_game_that_stopped_early_is_not_among_those_of_full_length(owner, group):
    store(group, game(Ann=[1, 1], Bo=[2, 2]), game(Ann=[1], Bo=[2], holes=2, ended_early=True))
    assert "2 holes 1 game 2 2" in words(owner.text(f"/players/{id_of(group, 'Ann')}"))
    assert "Ann 1 of 1 won" in words(owner.text("/leaderboard"))


def test_many_tied_holders_are_folded_away(owner, group):
    store(group, *(game(**{f"A{n}": [1], f"B{n}": [1]}) for n in range(6)))
    assert words(owner.text("/records")).count("and 9 others") == 6
    store(group, *(game(**{f"C{n}": [1], f"D{n}": [1]}) for n in range(100)))
    page = owner.text("/records")
    assert "and 209 others" in page
    assert page.count('href="/players/') == 6 * 23


def test_a_rival_opens_beside_the_player(owner, group):
    store(
        group,
        game(Ann=[2], Bo=[9]),
        game(Ann=[5], Bo=[4], Cy=[0]),
        game(Ann=[3], Bo=[3]),
        game(Ann=[1], Bo=[2]),
        game(Ann=[1], Cy=[50]),
        game(Ann=[1], Bo=[9], holes=9),
    )
    ann, bo = id_of(group, "Ann"), id_of(group, "Bo")
    path = f"/players/{ann}/against/{bo}"
    assert f'href="{path}"' in owner.text(f"/players/{ann}")
    page = owner.text(path)
    assert "Ann 2 Bo 1 How often each finished ahead, in 4 games. They were level in 1" in words(
        page
    )
    assert re.findall(r"(\w+ ahead|Level),<", page) == [
        "Ann ahead",
        "Bo ahead",
        "Level",
        "Ann ahead",
    ]
    assert "Ann by 7 2 to 9, 14 Mar 2026 Bo by 1 4 to 5" in words(page)
    assert page.count('class="game-row"') == 4
    assert owner.get(f"/players/{ann}/against/{ann}").status_code == 422


def test_dates_that_cannot_be_read_stay_in_their_boxes(owner, group):
    store(group, game(Ann=[1], Bo=[2]))
    for page in ("leaderboard", "records"):
        refused = owner.get(f"/{page}?from=2026-02-01&to=2026-01-01")
        assert (refused.status_code, 'value="2026-02-01"' in refused.text) == (422, True)
        assert "Ann" not in words(refused.text)
