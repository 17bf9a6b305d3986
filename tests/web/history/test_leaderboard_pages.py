"""The leaderboard, the review, and the period that goes along from page to page."""

import html
import random
import re
from datetime import date, timedelta
from fractions import Fraction
from itertools import permutations
from statistics import mean, stdev

import pytest

from scorekeeper.engine import preset
from scorekeeper.engine.stats.periods import Season
from scorekeeper.services.history.seasons import save_season
from scorekeeper.services.play.games import NewGame, store_games
from scorekeeper.services.play.merging import merge_players
from scorekeeper.store.database import writing
from tests.history import game, id_of, store, totals_only
from tests.sheets.reading import Printed
from tests.web.history.pages import shared, words

SPRING = Season("Spring", date(2026, 3, 1), date(2026, 5, 31))
UNDER_SCORE = preset("six", "under-score")


def places(owner, query=""):
    players = owner.api("GET", f"/standings?{query}").json["players"]
    return [(each["name"], each["place"]) for each in players]


def follow(owner, page, label):
    """Gives the page behind the first link whose words have `label`."""
    links = re.findall(r'<a [^>]*?href="([^"]+)"[^>]*>(.*?)</a>', page, re.DOTALL)
    return owner.text(html.unescape(next(address for address, text in links if label in text)))


def verdict(owner, group, name):
    return re.search('class="verdict">([^<]*)', owner.text(f"/players/{id_of(group, name)}"))[1]


@pytest.mark.both_databases
def test_one_night_of_five_wins_no_season_unless_the_season_says_so(owner, group):
    store(
        group,
        *[game(Ann=[5], Bo=[6])] * 12,
        *[game(Ann=[5], Bo=[6], Cy=[2])] * 3,
        game(Dee=[1], Eli=[0]),
    )
    usual = save_season(group, SPRING)
    assert places(owner, f"season={usual}") == [
        ("Ann", 1),
        ("Bo", 2),
        ("Eli", None),
        ("Dee", None),
        ("Cy", None),
    ]
    picture = shared(owner.text(f"/leaderboard?season={usual}"))
    assert [row["name"] for row in picture["rows"] if row["gold"]] == ["Ann"]
    assert "Players need 8 games for a place." in owner.text(f"/leaderboard?season={usual}")

    easy = save_season(group, SPRING._replace(name="Easy", fewest_games=3))
    assert places(owner, f"season={easy}")[:3] == [("Cy", 1), ("Ann", 2), ("Bo", 3)]
    assert "1st of 3" in owner.text(f"/players/{id_of(group, 'Cy')}?season={easy}")
    assert shared(owner.text(f"/review?season={easy}"))["title"] == "Cy"


def test_where_nobody_has_a_place_there_is_no_trophy(owner, group):
    store(group, game(Ann=[5], Bo=[6]))
    season = save_season(group, SPRING._replace(fewest_games=2))
    for path in ("leaderboard", "review"):
        page = owner.text(f"/{path}?season={season}")
        assert "Nobody has played enough for a place" in page
        assert not shared(page)["trophy"]


def test_hiding_a_player_changes_no_season(owner, group):
    store(group, *[game(Ann=[n], Bo=[2], Cy=[3]) for n in (0, 1, 4)], *[game(Ann=[0], Bo=[1])] * 5)
    season, bo = save_season(group, SPRING), id_of(group, "Bo")
    paths = [f"/{page}?season={season}" for page in ("leaderboard", "review", f"players/{bo}")]
    before = [words(owner.text(path)) for path in paths]
    owner.post(f"/players/{id_of(group, 'Ann')}/hide", follow_redirects=True)
    assert [words(owner.text(path)) for path in paths] == before
    assert places(owner) == [("Bo", 1), ("Cy", None)]


def test_games_alone_never_hide_a_rank(owner, group):
    store(group, game(Ann=[1], Bo=[2]), *[game(preset("four"), Ann=[3])] * 5)
    ann = id_of(group, "Ann")
    assert "1st of 2 at Six-card Golf" in owner.text(f"/players/{ann}")
    assert owner.api("GET", f"/players/{ann}").json["variant"]["rank"] == 1


def test_wins_are_ranked_against_those_expected_at_each_table(owner, group):
    crowd = {name: [5] for name in ("Dee", "Eli", "Flo", "Gus")}
    store(
        group,
        *[game(Ann=[n], Bo=[2]) for n in (1, 1, 1, 3)],
        *[game(Cy=[n], Hal=[2], **crowd) for n in (1, 1, 3, 3)],
    )
    assert places(owner, "by=wins")[:4] == [("Cy", 1), ("Hal", 1), ("Ann", 3), ("Bo", 4)]
    [first, *_] = shared(owner.text("/leaderboard?by=wins"))["rows"]
    assert (first["figure"], first["note"]) == ("3.00×", "2 of 4 won, 0.7 expected")


@pytest.mark.parametrize(
    ("games", "query", "sentence"),
    [
        ([game(Ann=[1, 2], Bo=[8, 9])] * 5, "", "Ann leads by average, and the lead is more than"),
        (
            [game(Ann=[1, 9], Bo=[2, 9])] * 5,
            "",
            "Ann leads by average, but it is too close to call",
        ),
        ([game(Ann=[1, 9], Bo=[2, 9])] * 6, "by=wins", "Ann leads by wins, and the lead is more"),
        ([game(Ann=[1, 9], Bo=[6, 6])] * 5, "by=steadiness", "Ann leads by average, but it is"),
        ([game(Ann=[1, 2], Bo=[8, 9])], "", "but after so few games it is too close to call"),
        ([game(Ann=[3], Bo=[3])] * 5, "", "Ann and Bo are level by average, so it is too close"),
        ([game(Ann=[3], **{f"P{n}": [0]}) for n in range(3)], "", "Ann leads, as the only one"),
        ([totals_only(Ann=9, Bo=4)] * 6, "", "Bo leads by wins, and the lead is more than luck"),
        (
            [game(Ann=[20], Bo=[30]), game(preset("four"), Cy=[1], Dee=[2])],
            "rules=all",
            "Ann and Cy are level by wins",
        ),
    ],
)
def test_one_sentence_says_who_leads(owner, group, games, query, sentence):
    store(group, *games)
    page = owner.text(f"/leaderboard?{query}")
    assert sentence in words(page)
    if query in ("", "by=wins"):
        assert sentence in shared(page)["text"]


def test_the_leaderboard_prints_all_its_figures_and_who_leads(owner, group):
    store(group, *[game(Ann=[1, 3], Bo=[8, 8])] * 5)
    text = Printed(owner.get("/leaderboard/sheet.pdf").data).text
    assert "1st Ann 5 of 5 2.0 2.00× −6.0 ±1.1 2.0" in text
    assert "Ann leads by average, and the lead is more than luck." in text


def test_going_out_is_measured_against_the_table_with_its_penalty(owner, group):
    # Ann's second hole costs her 10 for each lower hand. Nobody else played Cy's last hole.
    hands = {"Ann": [2, 9, 6, "away"], "Bo": [8, 3, 4, "away"], "Cy": [6, 11, 8, 1]}
    store(group, game(UNDER_SCORE, outs={1: 1, 2: 1, 3: 2, 4: 3}, **hands))
    [penalised] = owner.api("GET", "/games").json["games"]
    second = penalised["players"][0]["scores"][1]
    assert second > 9
    figures = {p["name"]: p["going_out"] for p in owner.api("GET", "/standings").json["players"]}
    assert figures["Ann"] == {
        "went_out": {"above_others": (2 - 7 + second - 7) / 2, "holes": 2},
        "did_not": {"above_others": 0, "holes": 1},
    }
    assert figures["Cy"]["went_out"] == {"above_others": None, "holes": 0}
    assert f"Ann +{(second - 12) / 2} 2 holes 0.0 1 hole" in words(owner.text("/leaderboard"))
    in_all = (second - 12 + 4 - 7) / 3
    assert f"went out did {in_all:.1f} a hole worse than" in owner.text("/leaderboard")


def test_a_period_goes_along_to_a_player_a_rival_their_games_and_back(owner, group):
    store(group, game(Ann=[1], Bo=[2]), *[game(Ann=[9], Bo=[2], played_on=date(2025, 6, 1))] * 2)
    board = owner.text(f"/leaderboard?season={save_season(group, SPRING)}")
    player = follow(owner, board, "Ann")
    assert "Ann 1st of 2 at Six-card Golf Spring" in words(player)
    assert "Spring" in shared(player)["about"]
    assert follow(owner, player, "All their games").count('class="game-row"') == 1
    printing = html.unescape(re.search(r'href="([^"]*sheet\.pdf[^"]*)"', player)[1])
    assert "Golf record, Spring · 1st of 2" in Printed(owner.get(printing).data).text
    rival = follow(owner, player, "behind")
    assert "Ann 1 Bo 0 How often" in words(rival)
    assert "Ann 1 Bo 2 How often" in words(follow(owner, rival, "All time"))
    assert words(follow(owner, rival, "Back")) == words(player)
    assert words(follow(owner, follow(owner, board, "Records"), "Ann")) == words(player)
    assert "No finished game in this" in owner.text(f"/players/{id_of(group, 'Ann')}?period=2019")


@pytest.mark.parametrize(
    ("own", "said"),
    [
        ([9, 4, 4, 4], "Has won the last 3"),
        ([9, 8, 7], "Their last game, 7, was their best of 3 at 1 hole of Six-card Golf."),
        ([20] * 5 + [6] * 5, "In form: 6.0 a hole in their last five games, against an average of"),
        ([1, 1, 9], "Has won 2 games, where luck alone would give 1.5."),
        ([7, 8], "Best game: 7 (1 hole, 14 Mar 2026)."),
    ],
)
def test_a_players_page_leads_with_the_thing_most_worth_saying(owner, group, own, said):
    store(group, *(game(Ann=[points], Bo=[5]) for points in own))
    assert verdict(owner, group, "Ann").startswith(said)


def test_solo_appears_once_someone_has_played_alone(owner, group):
    store(group, game(Ann=[1], Bo=[2]))
    assert "Solo" not in words(owner.text("/players"))
    store(group, game(Ann=[1]))
    assert "Solo" in words(owner.text("/players"))


def test_a_review_shows_the_best_hands_cards_and_crowns_nobody_before_the_end(owner, group):
    today = date.today()
    for day in (today, date(2020, 12, 31)):
        store(group, game(Ann=["7 2 K / 7 2 *", 3], Bo=[-2, 9], played_on=day))
    assert (
        shared(owner.text("/review?period=this-year"))["line"] == f"Leader of {today.year} so far"
    )
    picture = shared(follow(owner, owner.text("/leaderboard?to=2021-06-01"), "The review of 2020"))
    assert (picture["title"], picture["line"]) == ("Ann", "Champion of 2020")
    [best] = picture["remarks"]
    assert best["text"] == "Ann scored −2 on 31 Dec 2020. Bo matched it."
    assert best["cards"]["faces"] == ["7", "2", "K", "7", "2", "★"]


def random_year(chance):
    """Gives each game's day and hands, oldest first. Some lie either side of the year 2025."""
    days = sorted(date(2024, 12, 1) + timedelta(chance.randrange(430)) for _ in range(60))
    tables = (chance.sample(["Ann", "Bo", "Cy", "Dee"], chance.randint(2, 4)) for _ in days)
    return [
        (day, {name: chance.choices(range(-9, 50 - day.month), k=3) for name in names})
        for day, names in zip(days, tables, strict=True)
    ]


def winners(hands):
    return [name for name in hands if sum(hands[name]) == min(map(sum, hands.values()))]


def holes_of(name, games):
    return [points for hands in games for points in hands.get(name, ())]


@pytest.mark.both_databases
@pytest.mark.parametrize("seed", range(2))
def test_every_figure_and_claim_equals_a_count_from_the_typed_numbers(owner, group, seed):
    played = random_year(random.Random(seed))
    store(group, *(game(played_on=day, **hands) for day, hands in played))
    year = [hands for day, hands in played if day.year == 2025]
    own = {name: [hands for hands in year if name in hands] for name in ("Ann", "Bo", "Cy", "Dee")}

    standings = owner.api("GET", "/standings?period=2025").json
    for each in standings["players"]:
        name, games = each["name"], own[each["name"]]
        wins = sum(name in winners(hands) for hands in games)
        expected = sum(len(winners(hands)) / len(hands) for hands in games)
        gaps = [
            hands[name][hole] - mean(hands[other][hole] for other in hands if other != name)
            for hands in games[-20:]
            for hole in range(3)
        ]
        stretches = [
            holes_of(name, [hands for day, hands in played if first <= f"{day:%Y-%m}" <= last])
            for first, last in standings["stretches"]
        ]
        assert each["wins_against_expected"] == pytest.approx(wins / expected)
        assert each["handicap"] == pytest.approx(mean(gaps))
        assert each["steadiness"] == pytest.approx(stdev(holes_of(name, games)))
        assert each["recent_form"] == pytest.approx(mean(holes_of(name, games[-5:])))
        assert each["over_time"] == [pytest.approx(mean(s)) if s else None for s in stretches]
    for by, field in [("handicap",) * 2, ("steadiness",) * 2, ("form", "recent_form")]:
        ranked = sorted(standings["players"], key=lambda each, field=field: each[field])
        order = [name for name, _ in places(owner, f"period=2025&by={by}")]
        assert order == [each["name"] for each in ranked]

    def halves(name):
        half = len(own[name]) // 2
        return [mean(holes_of(name, part)) for part in (own[name][:half], own[name][-half:])]

    def met(one, other):
        gaps = [sum(hands[other]) - sum(hands[one]) for hands in own[one] if other in hands]
        return sum(gap > 0 for gap in gaps), sum(gap < 0 for gap in gaps), len(gaps)

    def unevenness(pair):
        ahead, behind, games = met(*pair)
        return Fraction(abs(ahead - behind), games)

    review = owner.api("GET", "/review?period=2025").json
    champion = min(own, key=lambda name: mean(holes_of(name, year)))
    improved = min(own, key=lambda name: halves(name)[1] - halves(name)[0])
    best = min(points for name in own for points in holes_of(name, year))
    holders = {name for name in own if best in holes_of(name, year)}
    one, other = rivals = review["closest_rivalry"]["players"]
    assert review["champions"] == [champion]
    assert review["most_improved"]["name"] == improved
    figures = [review["most_improved"][half] for half in ("before", "after")]
    assert figures == pytest.approx(halves(improved))
    assert (review["best_hand"]["score"], set(review["best_hand"]["players"])) == (best, holders)
    assert unevenness(rivals) == min(map(unevenness, permutations(own, 2)))

    page = words(owner.text("/review?period=2025"))
    assert f"{champion} Champion of 2025" in page
    assert f"{improved} went from {figures[0]:.1f} a hole in their first" in page
    assert f"to {figures[1]:.1f} in their last {len(own[improved]) // 2}." in page
    assert f"scored −{-best} on" in page
    ahead, behind, games = met(one, other)
    assert f"In all {games} games together" in page
    assert f"{one} finished ahead in {ahead} and {other} in {behind}." in page


def test_a_review_claims_no_improvement_or_rivalry_where_there_was_none(owner, group):
    store(group, *(game(Ann=[n], Bo=[n + 1]) for n in range(6)))
    review = owner.api("GET", "/review?period=2026").json
    assert review["most_improved"] is None
    assert review["closest_rivalry"] is None


def test_a_shared_win_is_no_more_than_expected_of_two_who_always_tie(owner, group):
    store(group, *[game(Ann=[3], Bo=[3])] * 5, game(Cy=[1], Dee=[1], Eli=[2], Flo=[2]))
    players = owner.api("GET", "/standings").json["players"]
    assert {each["name"]: each["wins_against_expected"] for each in players} == (
        {"Ann": 1, "Bo": 1, "Cy": 2, "Dee": 2, "Eli": 0, "Flo": 0}
    )


def test_winning_just_as_often_as_expected_is_not_worth_saying(owner, group):
    others = {f"P{n}": [5] for n in range(5)}
    store(group, *(game(Ann=[n], **{**others, "P0": [4]}) for n in (1, 6, 6, 6, 6, 6)))
    assert verdict(owner, group, "Ann").startswith("Best game: 1")


def test_a_players_form_is_the_one_on_the_leaderboard(owner, group):
    store(group, *[game(Ann=[20], Bo=[5])] * 6, *[game(Ann=[0])] * 5)
    store(group, *[totals_only(Ann=9, Bo=4)] * 25)
    assert owner.api("GET", f"/players/{id_of(group, 'Ann')}").json["variant"]["recent_form"] == 20


def test_games_alone_put_nobody_in_form(owner, group):
    store(group, *[game(Ann=[40])] * 5, *[game(Ann=[20], Bo=[5])] * 2, game(Ann=[20]))
    assert not verdict(owner, group, "Ann").startswith("In form")


def test_good_form_names_its_variant_where_there_are_several(owner, group):
    store(group, *(game(Ann=[n], Bo=[5]) for n in [20] * 5 + [6] * 5))
    store(group, game(preset("four"), Ann=[30], Bo=[5]))
    assert "6.0 a hole in their last five games of Six-card Golf," in verdict(owner, group, "Ann")


@pytest.mark.parametrize("by", ["handicap", "steadiness", "form"])
def test_a_picture_says_what_its_places_go_by(owner, group, by):
    store(group, *[game(Ann=[1, 9], Bo=[6, 6])] * 5)
    assert shared(owner.text(f"/leaderboard?by={by}"))["line"] == f"The standings by {by}"


def test_only_the_variants_in_the_table_make_it_a_mixed_one(owner, group):
    four = preset("four")
    store(group, game(Ann=[1], Bo=[2]), game(four, Ann=[1]))
    store(group, game(four, Ann=[1], Bo=[2], played_on=date(2020, 1, 1)))
    assert owner.api("GET", "/standings?period=2026").json["lead"]["by"] == "average"
    assert owner.api("GET", "/standings").json["lead"]["by"] == "wins"


def test_the_rivals_page_bears_out_a_reviews_rivalry(owner, group):
    store(group, *(game(Ann=[n], Bo=[2]) for n in (1, 2, 3)), game(preset("four"), Ann=[1], Bo=[2]))
    review = owner.text("/review?period=2026")
    assert (
        "In all 4 games together, Ann finished ahead in 2 and Bo in 1. They were level in 1."
        in (words(review))
    )
    assert "Ann 2 Bo 1 How often" in words(follow(owner, review, "Closest rivalry"))


def test_an_improvement_too_small_to_show_is_not_claimed(owner, group):
    store(group, *(game(Ann=[5] * 17 + [n], Bo=[9] * 18) for n in (5, 5, 5, 4)))
    assert owner.api("GET", "/review?period=2026").json["most_improved"] is None


@pytest.mark.parametrize("names", [("Ann", "Bo"), ("Bo", "Ann")])
def test_a_shared_best_hand_does_not_depend_on_who_was_stored_first(owner, group, names):
    store(group, game(**{name: [-2] for name in names}))
    assert owner.api("GET", "/review?period=2026").json["best_hand"]["players"] == ["Ann", "Bo"]


def test_a_shared_record_goes_by_the_order_of_play_and_not_of_storing(owner, group):
    games = [NewGame(game(Ann=[-2], Cy=[5]), started=2), NewGame(game(Bo=[-2], Cy=[5]), started=1)]
    with writing(group):
        store_games(group, games)
    assert owner.api("GET", "/review?period=2026").json["best_hand"]["players"] == ["Bo", "Ann"]


@pytest.mark.parametrize("period", ["0", "26", "-2026", "10000", "spring"])
def test_a_period_that_is_no_year_is_refused(owner, period):
    reply = owner.get(f"/leaderboard?period={period}")
    assert reply.status_code == 422
    assert "The period can be a year" in reply.text


def test_a_review_with_one_date_asks_for_the_other(owner, group):
    store(group, game(Ann=[1], Bo=[2]))
    reply = owner.get("/review?from=2026-01-01")
    assert reply.status_code == 422
    assert "A review needs both dates" in reply.text
    assert 'value="2026-01-01"' in reply.text


def test_games_with_totals_only_have_a_review_too(owner, group):
    store(group, totals_only(date(2020, 5, 1), Ann=4, Bo=9), totals_only(None, Ann=9, Bo=4))
    review = follow(owner, owner.text("/leaderboard"), "The review of 2020")
    assert "Ann Champion of 2020" in words(review)


def test_a_chart_of_a_few_days_in_different_years_names_the_years(owner, group):
    store(group, *(game(Ann=[1], Bo=[2], played_on=date(year, 12, 25)) for year in (2024, 2025)))
    assert "Dec 2024 Dec 2025" in words(owner.text("/leaderboard"))


def test_a_period_goes_along_to_solo_and_back(owner, group):
    store(group, game(Ann=[1], Bo=[2]), game(Ann=[7]), game(Ann=[3], played_on=date(2025, 6, 1)))
    board = owner.text(f"/leaderboard?season={save_season(group, SPRING)}")
    solo = follow(owner, board, "Solo")
    assert "7 best" in words(solo)
    assert solo.count('class="game-row"') == 1
    assert words(follow(owner, solo, "Leaderboard")) == words(board)
    assert "Nobody played alone in this period" in owner.text("/solo?period=2019")


def test_a_merged_players_pages_lead_to_the_same_pages_of_the_kept_one(owner, group):
    store(group, game(Ann=[1], Bo=[2]), game(Annie=[1], Bo=[2]))
    ann, annie, bo = (id_of(group, name) for name in ("Ann", "Annie", "Bo"))
    merge_players(group, annie, ann)
    for path in (
        "{}?period=2026",
        f"{{}}/against/{bo}?period=2026",
        f"{bo}/against/{{}}?rules=six",
    ):
        assert (
            owner.get(f"/players/{path.format(annie)}").location == f"/players/{path.format(ann)}"
        )


def test_no_two_lines_of_the_chart_share_a_colour(owner, group):
    # The first player and the eleventh have the same colour of their own.
    store(group, game(**{f"P{n:02}": [5] for n in range(11)}))
    store(group, game(P00=[1], P10=[2], played_on=date(2026, 4, 1)))
    assert len(set(re.findall(r'class="line (colour-\d+)', owner.text("/leaderboard")))) == 2


def test_the_chart_has_everyone_in_a_large_family(owner, group):
    names = [f"Kid{letter}" for letter in "ABCDEFGHIJKL"]
    for day in (1, 2):
        hands = {name: [n * day] for n, name in enumerate(names)}
        store(group, game(played_on=date(2026, 3, day), **hands))
    page = owner.text("/leaderboard")
    assert len(set(re.findall('<g class="line (colour-[0-9]+)"', page))) == 12
    assert " ".join(reversed(names)) in words(page)
    assert "These games do not say who went out." in page
