"""The leaderboard and the review of a random year, against a count from its typed numbers."""

import random
from datetime import date, timedelta
from fractions import Fraction
from itertools import permutations
from statistics import mean, stdev

import pytest

from tests.history import game, store
from tests.web.history.pages import places, words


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
