"""A day's standings, while its games are being played and afterwards."""

import json
import re
from datetime import date

import pytest

from scorekeeper.services.history.days import day_standings, day_table
from scorekeeper.services.play.next_games import go_on_in
from scorekeeper.services.play.roster import rename_player
from scorekeeper.sheets.charts import ink
from scorekeeper.sheets.layout.paper import Paper
from scorekeeper.sheets.pages.standings import standings_sheet
from scorekeeper.store.database import writing
from tests.clock import TODAY
from tests.history import DAY, game, id_of, store
from tests.sheets.reading import Printed
from tests.web.history.pages import shared, words
from tests.web.pages import fill


def abandon(group, stored, instead):
    with writing(group):
        go_on_in(instead, [stored])


def picture_of(owner):
    return json.loads(re.search("data-share='([^']+)'", owner.text(f"/days/{DAY}"))[1])


def test_a_poll_hears_of_every_change_to_the_day_and_of_nothing_else(owner, group, client_for):
    viewer, day = client_for("viewer"), f"/days/{TODAY}"
    etag = 'W/"{}"'.format(re.search('data-stamp="([^"]+)"', viewer.text(day))[1])

    def news():
        nonlocal etag
        reply = viewer.get(f"{day}/live", headers={"If-None-Match": etag})
        assert reply.status_code in (200, 304)
        etag = reply.headers["ETag"]
        return reply.text

    assert not news()
    started = owner.start()
    assert "Hole 1 of 9" in news()
    fill(owner, started, (3, 8))
    assert "Hole 2 of 9" in news()
    owner.put(started, 1, 1, 17, shown=3)
    assert "Total 17" in news()
    rename_player(group, id_of(group, "Ann"), "Annie")
    assert "Annie" in news()
    store(group, game(Annie=[1], Bo=[2]))
    assert not news()
    owner.api("DELETE", f"/games/{started}")
    assert "No games were played" in news()
    assert not news()


@pytest.mark.both_databases
def test_each_table_shows_its_current_game_only(group):
    _, _, waiting, mixed, left, restarted, _ = store(
        group,
        game(Ann=[1], Bo=[2]),
        game(Cy=[1], Di=[2]),
        game(Ed=[1], Flo=[2]),
        game(Ann=[1], Cy=[2], holes=9),
        game(Gus=[1], Hal=[2], holes=9),
        game(Gus=[], Hal=[], holes=9),
        game(Ida=[1], holes=9),
    )
    abandon(group, left, restarted)
    tables = day_standings(group, DAY).tables
    assert [each.uuid for each in tables] == [mixed.uuid, waiting.uuid, restarted.uuid]


@pytest.mark.parametrize(
    ("last", "about", "crowned"),
    [
        (game(Ann=[1], Bo=[2], holes=9), "2 games, 1 unfinished", False),
        (game(Ann=[], Bo=[], holes=9), "2 games, 1 unfinished", False),
        (game(Ann=[1], Bo=[2], holes=9, ended_early=True), "2 games", True),
        (game(Ann=[1], holes=9), "1 game", True),
    ],
)
def test_a_picture_crowns_nobody_while_a_game_is_unfinished(owner, group, last, about, crowned):
    store(group, game(Ann=[1], Bo=[2]), last)
    picture = picture_of(owner)
    assert picture["about"] == about
    assert about in picture["text"].splitlines()
    assert picture["trophy"] is crowned
    assert [row["gold"] for row in picture["rows"]] == [crowned, False]


def test_an_abandoned_game_is_named_but_not_waited_for(owner, group):
    abandon(group, *store(group, game(Ann=[1], Bo=[2], holes=9), game(Ann=[1], Bo=[2])))
    picture = picture_of(owner)
    assert picture["about"] == "2 games, 1 abandoned"
    assert picture["trophy"]


def test_the_sheet_says_that_a_game_is_unfinished(owner, group):
    store(group, game(Ann=[1], Bo=[2], holes=9))
    text = Printed(owner.get(f"/days/{DAY}/sheet.pdf").data).text
    assert "Standings so far · 1 game, unfinished" in text
    assert "counts as far as it has got" in text


def test_every_player_has_their_own_colour_on_the_sheet(group):
    store(group, game(**{f"Player {n}": [n] for n in range(12)}))
    table = day_table(day_standings(group, DAY))
    html = standings_sheet(table, Paper.A4).html()
    inks = dict(re.findall(r"\.(ink-\d+) \{ background: (#\w+)", html))
    dots = [inks[each] for each in re.findall(r'class="dot (ink-\d+)"', html)]
    assert dots == [ink(row.player_id) for row in table.rows]


def test_todays_standings_show_no_minus_zero(owner, group):
    days = [game(Ann=[first, *[0] * 17], Bo=[5] * 18, played_on=TODAY) for first in (-1, 0)]
    store(group, *days)
    assert "Ann Total −1 · 0.0 a hole 2 of 2 won" in words(owner.text(f"/days/{TODAY}"))
    assert "−0.0" not in owner.text("/")


def test_a_day_has_its_standings_with_totals_on_the_page_and_on_paper(owner, group):
    first, _, _ = store(
        group,
        game(Ann=[6, 6], Bo=[9, 9], note="At <the> cabin"),
        game(Ann=[6, 7], Bo=[1, 1], Cy=[0, 9]),
        game(Ann=[0], Bo=[50], played_on=date(2026, 3, 15)),
    )
    for path in ("/games", f"/games/{first.uuid}"):
        assert 'href="/days/2026-03-14"' in owner.text(path)
        assert 'href="/days/2026-03-15"' not in owner.text(path)
        assert "At &lt;the&gt; cabin" in owner.text(path)
    assert "At &lt;the&gt; cabin" in owner.text(f"/players/{id_of(group, 'Ann')}")
    page = owner.text("/days/2026-03-14")
    assert "1st Bo Total 20 · 5.0 a hole 1 of 2 won 2nd Ann Total 25 · 6.3 a hole" in words(page)
    assert [row["name"] for row in shared(page)["rows"]] == ["Bo", "Ann", "Cy"]
    assert "2nd Ann 1 of 2 4 6.3 25" in Printed(owner.get("/days/2026-03-14/sheet.pdf").data).text
    assert "No games were played" in owner.text("/days/2026-03-16")
    assert owner.get("/days/2026-02-30").status_code == 404


def test_someone_still_at_their_first_game_of_the_day_has_won_none(owner, group):
    store(group, game(Ann=[1], Bo=[2], holes=9))
    assert "1st Ann Total 1 · 1.0 a hole 0 won" in words(owner.text("/days/2026-03-14"))
